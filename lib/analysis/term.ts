// Each student's marks over a term of quizzes, with the ones that they missed.
import type { Attempts } from "../attempts/types.ts";
import { type Rows, table, type TableSource } from "./tables/table.ts";

export interface QuizResult {
  readonly quiz: string;
  /** Absent if the student was. A question that was left blank counts, and earns nothing. */
  readonly marks?: readonly [earned: number, full: number];
  /** The share of the marks that those who came earned. */
  readonly classShare: number;
}

export const TERM_TABLE: TableSource = {
  holds: "Each student's share of the marks in each quiz of a term, or absent",
  whyNot: ({ responses }) => responses.quiz ? undefined : "The answers are not of several quizzes.",
  make: ({ responses }) => table(["student", ...responses.quizIds!], termRows(responses)),
};

/** Returns a function that gives a student's term, or nothing if the answers are of one quiz. */
export function termResults(responses: Attempts): (student: number) => QuizResult[] | undefined {
  const { studentIds, student, item, correct, credit, fullMarks, blanks, quiz, quizIds } =
    responses;
  if (!quiz || !quizIds) return () => undefined;
  const { length } = quizIds;
  const [earned, full] = [0, 1].map(() => new Float32Array((studentIds.length + 1) * length));
  const everyone = studentIds.length;
  const quizOf: number[] = [];
  function add(who: number, own: number, item: number, share: number): void {
    for (const cell of [who * length + own, everyone * length + own]) {
      earned[cell] += share * (fullMarks?.[item] ?? 1);
      full[cell] += fullMarks?.[item] ?? 1;
    }
  }
  quiz.forEach((own, at) => {
    quizOf[item[at]] ??= own;
    add(student[at], own, item[at], (credit ?? correct)[at]);
  });
  blanks?.item.forEach((item, at) => {
    const [who, own] = [blanks.student[at], quizOf[item]];
    if (blanks.isSure[at] && full[who * length + own] > 0) add(who, own, item, 0);
  });
  return (who) =>
    quizIds.map((quiz, own) => {
      const [cell, all] = [who * length + own, everyone * length + own];
      const marks = [earned[cell], full[cell]] as const;
      return { quiz, ...full[cell] > 0 && { marks }, classShare: earned[all] / full[all] || 0 };
    });
}

function* termRows(responses: Attempts): Rows {
  const termOf = termResults(responses);
  for (const [who, id] of responses.studentIds.entries()) {
    yield [id, ...termOf(who)!.map(({ marks }) => marks ? marks[0] / marks[1] : "absent")];
  }
}
