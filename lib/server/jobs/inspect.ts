import { type Fact, readingFacts } from "../../attempts/describe.ts";
import { plainPractice } from "../../attempts/plain-practice.ts";
import { type Layout, type Reading, TableError } from "../../attempts/reading.ts";
import { SETTING_FILES } from "../../attempts/setting-files.ts";
import type { QMatrix, Responses } from "../../attempts/types.ts";
import { shareEarned } from "../../attempts/views/marks.ts";
import { matchQMatrix } from "../../models/expert-q.ts";
import type { Method } from "../../models/methods.ts";
import { type Noticed, noticed } from "../../notices/notice.ts";
import { inFields } from "../../settings/fields.ts";
import { InputError } from "../../text/errors.ts";
import type { Message } from "../../text/message.ts";
import { listed } from "../../text/wording.ts";
import type { InputFiles } from "../runs/inputs.ts";
import type { DataSource } from "../runs/request.ts";
import type { NamedFile } from "../store/uploads.ts";
import { loadData } from "./data.ts";
import type { Report } from "./messages.ts";

export interface Inspection extends Noticed {
  readonly layout: Layout | "synthetic";
  readonly students: number;
  readonly items: number;
  readonly responses: number;
  readonly correct: number;
  /** Of all the marks on the responses. */
  readonly shareOfMarks: number;
  /** The skills of the Q-matrix, if there is one. */
  readonly skills: readonly string[] | null;
  /** That Q-matrix as a fit would take it. */
  readonly qMatrix?: MatchedQ;
  /** Why the data is plainly practice over time, if it is. */
  readonly practice?: string;
  /** The students' groups, with the reference first. */
  readonly groups?: readonly string[];
  /** How the file was read, as pairs of a label and a phrase. */
  readonly facts: readonly Fact[];
  readonly reading?: Reading;
}

/** Without skills if it does not match the answers, and `error` then says why. */
interface MatchedQ extends Noticed {
  /** `itemList` names the first few of the skill's items. */
  readonly skills: readonly { name: string; items: number; itemList: string }[];
  readonly error?: string;
}

/** A table that opened but was not understood comes with its columns, so a form can ask. */
export interface InspectionError {
  readonly error: string;
  readonly parts?: Message["parts"];
  readonly reading?: Reading;
}

export async function inspect(
  { files, ...question }: { data: DataSource; method?: Method; files: InputFiles },
  report: Report,
): Promise<Inspection | InspectionError> {
  try {
    const { responses, q, notices, read } = await loadData(question, files, report);
    const overTime = async () =>
      question.method
        ? read!
        : (await loadData({ ...question, method: "tracing" }, files, report)).read!;
    return {
      layout: read?.layout ?? "synthetic",
      students: responses.studentIds.length,
      items: responses.itemIds.length,
      responses: responses.correct.length,
      correct: responses.correct.reduce((sum, right) => sum + right, 0),
      shareOfMarks: shareEarned(responses),
      skills: q?.skills ?? null,
      qMatrix: q && matched(q, responses),
      practice: read && (await plainPractice(read, overTime))?.reason,
      groups: responses.groupIds,
      ...noticed(notices),
      facts: read ? readingFacts(read) : [],
      reading: read?.reading,
    };
  } catch (error) {
    if (error instanceof TableError) {
      return { error: error.message, parts: error.parts, reading: error.reading };
    }
    throw error;
  }
}

function matched(given: QMatrix, responses: Responses): MatchedQ {
  try {
    const { q, notices } = matchQMatrix(given, responses.itemIds, responses);
    const itemList = q.skills.map((): string[] => []);
    q.needs.forEach((skills, item) =>
      skills.forEach((skill) => itemList[skill].push(q.itemIds[item]))
    );
    const skills = q.skills.map((name, at) => ({
      name,
      items: itemList[at].length,
      itemList: listed(itemList[at]),
    }));
    return { skills, ...noticed(notices) };
  } catch (error) {
    if (error instanceof InputError) return { skills: [], ...noticed([]), error: inFields(error) };
    throw error;
  }
}

export function readSetting(input: { setting: string; file: NamedFile }): Promise<unknown> {
  return SETTING_FILES[input.setting](input.file.content, { name: input.file.name });
}
