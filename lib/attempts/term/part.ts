import type { ReadResult } from "../reading.ts";

/** What one file says that serves only to join it to others. */
export interface Clues {
  /** For each item: its full marks, its quiz in a stacked file, its name there, and its text. */
  readonly fullMarks: Float32Array;
  readonly quizzes?: readonly (string | undefined)[];
  readonly names?: readonly (string | undefined)[];
  readonly wordings?: readonly (string | undefined)[];
  /** Counts, by what was left out. */
  readonly leftOut: ReadonlyMap<string, number>;
  /** The heading of the students' ids. It is absent if those only number the rows. */
  readonly idKind?: string;
  /** For each further column that names students, each student's cell. */
  readonly aliases: readonly (readonly string[])[];
}

/** One file of a class. */
export interface Part extends ReadResult {
  readonly name: string;
  readonly clues: Clues;
}

/** Sorts `week2` before `week10`, the same way in every runtime. */
export function naturally(one: string, other: string): number {
  const [a, b] = [one, other].map((text) =>
    text.toLowerCase().replace(/\d+/g, (n) => n.padStart(20, "0"))
  );
  return a < b ? -1 : Number(a > b);
}
