// What the banks' pages and API send. Browsers import only the types.

import * as v from "valibot";
import { type Bank, exercisesIn } from "../../banks/bank.ts";
import { QUESTION } from "../../banks/check.ts";
import { toGift } from "../../banks/gift/write.ts";
import { BANK_LIMITS, type Question } from "../../banks/question.ts";
import { toSheet } from "../../banks/sheet/write.ts";
import type { Classroom } from "../classroom/classroom.ts";
import { download, validate } from "../http.ts";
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

export const QUESTIONS = v.array(QUESTION);
/** JSON spells out every field, so it is longer than the file that it came from. */
export const QUESTIONS_BYTES = 3 * BANK_LIMITS.fileBytes;

export const QUESTIONS_A_PAGE = 50;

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

/** In the format that the address asks for. */
export function downloadQuestions(
  url: URL,
  name: string,
  questions: readonly Question[],
): Response {
  const Query = v.object({ format: v.optional(v.picklist(["csv", "gift"]), "csv") });
  return validate(Query, Object.fromEntries(url.searchParams)).format === "csv"
    ? download(toSheet(questions), "text/csv; charset=utf-8", `${name}.csv`)
    : download(toGift(questions), "text/plain; charset=utf-8", `${name}.gift`);
}
