import { pause } from "../../tables/bytes.ts";
import type { Pairs } from "../types.ts";
import { groupBy } from "../views/records.ts";

/** Takes the place of the outcome of an answer that does not count. */
export const DROPPED = 255;
const ANSWERS_BETWEEN_PAUSES = 1 << 22;

export interface RawAnswers extends Pairs {
  readonly outcome: Uint8Array;
  /** When each answer was given. Ties, and all answers without it, go by position. */
  readonly order?: Uint32Array | Float64Array;
}

export interface RepeatRule {
  readonly keep: "first" | "last" | "all";
  /** Given a student's rows with one item and order, returns those that are copies of another. */
  readonly copiesAmong?: (rows: readonly number[]) => number[];
  readonly signal?: AbortSignal;
}

export interface Repeats {
  attempts: number;
  copies: number;
}

/** Marks as `DROPPED` the repeated answers that the rule does not keep, and counts the repeats. */
export async function dropRepeats(log: RawAnswers, rule: RepeatRule): Promise<Repeats> {
  const { item, outcome, order } = log;
  const repeats = { attempts: 0, copies: 0 };
  /** By item: the last student to have answered it, and the row that counts for them so far. */
  const answeredBy = new Int32Array(log.itemIds.length).fill(-1);
  const keptRow = new Uint32Array(log.itemIds.length);

  function dropCopies(rows: Uint32Array): void {
    const compare = (a: number, b: number): number =>
      item[a] - item[b] || (order ? order[a] - order[b] : 0);
    const sorted = [...rows].sort(compare);
    for (let start = 0, end = 1; start < sorted.length; start = end++) {
      while (end < sorted.length && compare(sorted[start], sorted[end]) === 0) end++;
      if (end - start === 1) continue;
      const copies = rule.copiesAmong!(sorted.slice(start, end));
      for (const row of copies) outcome[row] = DROPPED;
      repeats.copies += copies.length;
    }
  }

  function keepOne(student: number, rows: Uint32Array): void {
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at];
      const own = item[row];
      if (outcome[row] === DROPPED) continue;
      if (answeredBy[own] !== student) {
        answeredBy[own] = student;
        keptRow[own] = row;
        continue;
      }
      repeats.attempts++;
      if (rule.keep === "all") continue;
      const isEarlier = order !== undefined && order[row] < order[keptRow[own]];
      const replaces = isEarlier === (rule.keep === "first");
      outcome[replaces ? keptRow[own] : row] = DROPPED;
      if (replaces) keptRow[own] = row;
    }
  }

  const { starts, positions } = groupBy(log.student, log.studentIds.length);
  for (let student = 0, paused = 0; student < log.studentIds.length; student++) {
    const rows = positions.subarray(starts[student], starts[student + 1]);
    if (rule.copiesAmong) dropCopies(rows);
    keepOne(student, rows);
    if (starts[student] - paused < ANSWERS_BETWEEN_PAUSES) continue;
    await pause(rule.signal);
    paused = starts[student];
  }
  return repeats;
}
