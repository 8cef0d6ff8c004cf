// Jobs that apply a run's model to new pairs or answers.
import { type AttemptRow, attemptsFrom } from "../../attempts/attempts-from.ts";
import { type PairRow, pairsFrom } from "../../attempts/from-rows.ts";
import { readPairs } from "../../attempts/read-pairs.ts";
import { readResponses } from "../../attempts/read-responses.ts";
import type { ReadResult } from "../../attempts/reading.ts";
import type { ReadSettings } from "../../attempts/settings.ts";
import type { Pairs } from "../../attempts/types.ts";
import { leftUnscored } from "../../attempts/warnings.ts";
import { doubtsAboutFit } from "../../models/cautions.ts";
import { isLearning } from "../../models/methods.ts";
import { hasSteps, type Predictions, type SkillModel } from "../../models/model.ts";
import { predict } from "../../models/predict.ts";
import { score } from "../../models/score.ts";
import { trace } from "../../models/trace.ts";
import { type Notice, noticed } from "../../notices/notice.ts";
import { validate } from "../http.ts";
import { ASKING } from "../runs/request.ts";
import type { NamedFile } from "../store/uploads.ts";
import { readingFor } from "./data.ts";

/** Rows that came as JSON, or an upload. */
export type Rows<Row> = readonly Row[] | { file: NamedFile; reading?: ReadSettings };

type Input<Row> = { readonly model: SkillModel; readonly rows: Rows<Row> };

/** These all give JSON as text, which the server passes on without the cost of parsing it. */
export async function predictPairs({ model, rows }: Input<PairRow>): Promise<string> {
  const pairs = "file" in rows
    ? await readPairs(rows.file.content, { ...rows.reading, name: rows.file.name })
    : pairsFrom(rows);
  return predictionsText(pairs, predict(model, pairs), doubtsAboutFit(model.training));
}

export async function traceAnswers({ model, rows }: Input<AttemptRow>): Promise<string> {
  const { responses, notices } = await answersIn(rows, model, { attempt: "all" });
  const doubts = [...doubtsAboutFit(model.training), ...notices];
  return predictionsText(responses, trace(model, responses), doubts);
}

export async function scoreStudents({ model, rows }: Input<AttemptRow>): Promise<string> {
  const read = await answersIn(rows, model);
  const scores = score(model, read.responses);
  const { studentIds, estimate, low, high, overall, anchorScore, expectedMarks } = scores;
  const students = studentIds.map((student, row) => ({
    student,
    overall: overall[row],
    skills: model.skills.map((skill, column) => {
      const at = row * model.skills.length + column;
      return { skill, estimate: estimate[at], low: low[at], high: high[at] };
    }),
    anchorScore: anchorScore?.[row],
    expectedMark: expectedMarks?.[row],
    marks: scores.marks?.[row],
    outOf: scores.outOf?.[row],
  }));
  const notices = [
    ...doubtsAboutFit(model.training),
    ...read.notices,
    ...leftUnscored(read),
    ...scores.notices,
  ];
  return JSON.stringify({ students, ...noticed(notices) });
}

async function answersIn(
  rows: Rows<AttemptRow>,
  model: SkillModel,
  usual?: ReadSettings,
): Promise<Pick<ReadResult, "responses" | "notices" | "unanswered">> {
  if (!("file" in rows)) {
    return { responses: attemptsFrom(rows.map((row) => usedFields(row, model))), notices: [] };
  }
  return await readResponses(rows.file.content, {
    ...usual,
    ...readingFor(model),
    ...rows.reading,
    name: rows.file.name,
  });
}

/** Callers send whole records, so a field counts only where this model has a use for it. */
function usedFields(row: AttemptRow, model: SkillModel): AttemptRow {
  const { student, item, correct, weight, mark, outOf, group } = Object(row);
  return {
    student,
    item,
    correct,
    weight,
    ...(correct === undefined || hasSteps(model)) && { mark, outOf },
    ...model.responses.groupIds && group != null && { group: String(group) },
    ...isLearning(model) && validate(ASKING, Object(row)),
  };
}

function predictionsText(
  pairs: Pairs,
  { probabilities, expectedMarks, notices }: Predictions,
  doubts: readonly Notice[],
): string {
  const predictions = Array.from(probabilities, (probability, at) => ({
    student: pairs.studentIds[pairs.student[at]],
    item: pairs.itemIds[pairs.item[at]],
    probability,
    expectedMark: expectedMarks?.[at],
  }));
  return JSON.stringify({ predictions, ...noticed([...doubts, ...notices]) });
}
