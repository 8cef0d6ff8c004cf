// What the banks' pages and API send. Browsers import only the types.

import * as v from "valibot";
import { type Bank, exercisesIn } from "../../banks/bank.ts";
import { EXPORTS, type Format, FORMATS } from "../../banks/formats/registry.ts";
import { pictureUses } from "../../banks/pictures.ts";
import type { Question } from "../../banks/question.ts";
import type { Classroom } from "../classroom/classroom.ts";
import { download, validate } from "../http.ts";
import type { Services } from "../services.ts";
import type { QuestionRecord } from "../store/banks.ts";
import { BUILT_IN_BANKS } from "./banks.ts";

export interface BankView extends Pick<Bank, "id" | "name" | "skills"> {
  readonly builtIn: boolean;
  /** Its page. */
  readonly address: string;
  readonly size: number;
  /** The names of the classes that practise it. */
  readonly classes: readonly string[];
}

export interface QuestionView {
  readonly id: string;
  readonly version: number;
  readonly question: Question;
}

export interface ExportView {
  readonly format: Format;
  readonly label: string;
  readonly dropped: readonly string[];
}

export const QUESTIONS_A_PAGE = 25;

/** Positions count from 0, and pages from 1. */
export function pageOf(position: number): number {
  return Math.floor(position / QUESTIONS_A_PAGE) + 1;
}

export function bankView(classroom: Classroom, bank: Bank): BankView {
  const { id, name, skills, sections } = bank;
  return {
    ...{ id, name, skills },
    builtIn: BUILT_IN_BANKS.includes(bank),
    address: sections[0]?.lesson?.address ?? `/banks/${id}`,
    size: exercisesIn(bank).length,
    classes: classroom.practising(id).map(({ record }) => record.name),
  };
}

export function bankViews(classroom: Classroom): BankView[] {
  return classroom.banks.list().map((bank) => bankView(classroom, bank));
}

export function questionView({ id, versions }: QuestionRecord): QuestionView {
  return { id, version: versions.length, question: versions.at(-1)! };
}

export function exportViews(questions: readonly Question[]): ExportView[] {
  return FORMATS.map((format) => {
    const { label, dropped } = EXPORTS[format];
    return { format, label, dropped: dropped(questions) };
  });
}

/** In the format that the address asks for. */
export async function downloadQuestions(
  { classroom, queues }: Services,
  url: URL,
  name: string,
  questions: readonly Question[],
): Promise<Response> {
  const Query = v.object({ format: v.optional(v.picklist(FORMATS), "csv") });
  const { format } = validate(Query, Object.fromEntries(url.searchParams));
  const ids = new Set(format === "xml" ? questions.flatMap(pictureUses) : []);
  const pictures = new Map(Array.from(ids, (id) => [id, classroom.banks.store.picture(id)!]));
  const file = await queues.questions.run(
    "exportQuestions",
    () => ({ format, questions, pictures }),
  );
  return uncompressed(
    download(file, `${EXPORTS[format].mediaType}; charset=utf-8`, `${name}.${format}`),
  );
}

/** Compressing megabytes of pictures would hold up a class, and gain little. */
export function uncompressed(response: Response): Response {
  response.headers.set("cache-control", "no-store, no-transform");
  return response;
}
