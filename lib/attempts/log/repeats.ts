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
  const { starts, positions } = byStudent(log);

  function dropCopies(first: number, last: number): void {
    const compare = (a: number, b: number): number =>
      item[a] - item[b] || (order ? order[a] - order[b] : 0);
    const sorted = Array.from(
      { length: last - first },
      (_, at) => positions?.[first + at] ?? first + at,
    ).sort(compare);
    for (let start = 0, end = 1; start < sorted.length; start = end++) {
      while (end < sorted.length && compare(sorted[start], sorted[end]) === 0) end++;
      if (end - start === 1) continue;
      const copies = rule.copiesAmong!(sorted.slice(start, end));
      for (const row of copies) outcome[row] = DROPPED;
      repeats.copies += copies.length;
    }
  }

  function keepOne(student: number, first: number, end: number): void {
    for (let at = first; at < end; at++) {
      const row = positions ? positions[at] : at;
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

  for (let student = 0, paused = 0; student < log.studentIds.length; student++) {
    if (rule.copiesAmong) dropCopies(starts[student], starts[student + 1]);
    keepOne(student, starts[student], starts[student + 1]);
    if (starts[student] - paused < ANSWERS_BETWEEN_PAUSES) continue;
    await pause(rule.signal);
    paused = starts[student];
  }
  return repeats;
}

/** Where rows come student by student, as most logs have them, they need no `positions`. */
function byStudent(
  { student, studentIds }: Pairs,
): { starts: Uint32Array; positions?: Uint32Array } {
  const starts = new Uint32Array(studentIds.length + 1).fill(student.length);
  for (let at = 0, next = 0; at < student.length; at++) {
    if (student[at] + 1 < next) return groupBy(student, studentIds.length);
    while (next <= student[at]) starts[next++] = at;
  }
  return { starts };
}
