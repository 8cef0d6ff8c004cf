import { groupBy, groupStarts } from "../../statistics/grouped.ts";
import { InputError } from "../../text/errors.ts";
import { quoted } from "../../text/wording.ts";
import type { Records } from "../../wasm/records.ts";
import { type Attempts, NO_GROUP, type Pairs, type Responses } from "../types.ts";

export { groupBy, groupStarts };

type ColumnType = new (length: number) => { [at: number]: number };

/** The parts of `Attempts` that have an entry for each pair. `item` is last for `pickAttempts`. */
const PAIR_COLUMNS = [
  "student",
  "correct",
  "weight",
  "order",
  "time",
  "credit",
  "option",
  "skillSet",
  "quiz",
  "item",
] as const;

/** Refuses arrays that would send a kernel outside its tables. */
export function checkPairs({ studentIds, itemIds, student, item }: Pairs): void {
  if (item.length !== student.length) {
    throw new InputError(
      `There are ${student.length} students for ${item.length} items in the pairs.`,
    );
  }
  const at = Math.min(countBelow(student, studentIds.length), countBelow(item, itemIds.length));
  if (at < item.length) throw new InputError(`Pair ${at} points outside studentIds or itemIds.`);
}

// Every fit makes these passes over all answers. Short functions are optimised soonest and best.

/** How many values, from the first, are below `limit`. */
function countBelow(values: Uint32Array, limit: number): number {
  let at = 0;
  while (at < values.length && values[at] < limit) at++;
  return at;
}

function countBits(values: Uint8Array): number {
  let at = 0;
  while (at < values.length && (values[at] & 1) === values[at]) at++;
  return at;
}

export function checkResponses(responses: Attempts): void {
  checkPairs(responses);
  const { student, correct, weight, credit } = responses;
  if (PAIR_COLUMNS.some((name) => (responses[name] ?? student).length !== student.length)) {
    throw new InputError("The responses' arrays differ in length.");
  }
  const odd = countBits(correct);
  if (odd < correct.length) {
    throw new InputError(`Response ${odd} has the outcome ${correct[odd]}, not 0 or 1.`);
  }
  for (let at = 0; (weight || credit) && at < correct.length; at++) {
    if (weight && !(weight[at] >= 0 && weight[at] <= 1e6)) {
      throw new InputError(`Response ${at} has the weight ${weight[at]}, not one from 0 to 1e6.`);
    }
    if (credit && !(credit[at] >= 0 && credit[at] <= 1)) {
      throw new InputError(`Response ${at} has the credit ${credit[at]}, not a share from 0 to 1.`);
    }
  }
  if (responses.blanks) checkPairs({ ...responses, ...responses.blanks });
  if (responses.group || responses.samplingWeight) checkStudents(responses);
}

function checkStudents({ studentIds, group, groupIds = [], samplingWeight }: Attempts): void {
  studentIds.forEach((id, student) => {
    if (group && !(group[student] < groupIds.length || group[student] === NO_GROUP)) {
      throw new InputError(`The group of student ${quoted(id)} points outside groupIds.`);
    }
    if (samplingWeight && !(samplingWeight[student] >= 0 && samplingWeight[student] < Infinity)) {
      throw new InputError(
        `Student ${quoted(id)} has the sampling weight ${
          samplingWeight[student]
        }, not one from 0 up.`,
      );
    }
  });
}

/** `groupStarts` for keys that are in order already. It bisects, and so reads few of them. */
export function sortedStarts(keys: Uint32Array, groups: number): Uint32Array {
  const starts = new Uint32Array(groups + 1);
  for (let group = 0, low = 0; group < groups; group++) {
    let step = 64;
    while (low + step < keys.length && keys[low + step] <= group) step *= 2;
    for (let high = Math.min(low + step, keys.length); low < high;) {
      const middle = (low + high) >>> 1;
      if (keys[middle] <= group) low = middle + 1;
      else high = middle;
    }
    starts[group + 1] = low;
  }
  return starts;
}

/** Answers in order of student and item, with what a posterior needs of them. */
export interface AnswerRecords extends Records, Pick<Attempts, "credit" | "group"> {}

/** `responses` must come from `sortResponses`. */
export function recordsOf(responses: Attempts): AnswerRecords {
  const { studentIds, student, item, correct, weight, credit, group } = responses;
  return {
    firstResponse: sortedStarts(student, studentIds.length),
    item,
    correct,
    weight,
    credit,
    group,
  };
}

/** The view of a test, by student and then item, with no order or time. Sorted arrays are shared. */
export function sortResponses(attempts: Attempts): Attempts {
  const { order: _, time: _time, skillSet: _set, skillSets: _sets, skillIds: _ids, ...test } =
    attempts;
  if (isSorted(test)) return test;
  const { starts, positions } = groupBy(test.student, test.studentIds.length);
  for (let student = 0; student < test.studentIds.length; student++) {
    const own = positions.subarray(starts[student], starts[student + 1]);
    const [sources, keys] = [own.slice(), new Float64Array(own.length)];
    for (let at = 0; at < own.length; at++) keys[at] = test.item[own[at]] * own.length + at;
    keys.sort();
    for (let at = 0; at < own.length; at++) {
      own[at] = sources[keys[at] - Math.floor(keys[at] / own.length) * own.length];
    }
  }
  return pickAttempts(test, positions);
}

/** The attempts that `include` picks, in their order. All ids stay, answered or not. */
export function selectResponses(attempts: Attempts, include: (at: number) => boolean): Attempts {
  let count = 0;
  for (let at = 0; at < attempts.student.length; at++) if (include(at)) count++;
  const positions = new Uint32Array(count);
  for (let at = 0, to = 0; to < count; at++) if (include(at)) positions[to++] = at;
  return pickAttempts(attempts, positions);
}

/** The attempts at `positions`. That array becomes their `item`, which saves one as long as the log. */
export function pickAttempts(attempts: Attempts, positions: Uint32Array): Attempts {
  const picked = { ...attempts, item: positions };
  for (const name of PAIR_COLUMNS) {
    const from = attempts[name];
    if (!from) continue;
    const to = name === "item" ? positions : new (from.constructor as ColumnType)(positions.length);
    for (let at = 0; at < positions.length; at++) to[at] = from[positions[at]];
    Object.assign(picked, { [name]: to });
  }
  return picked;
}

/** One column after another. Where there is nothing to add, it is the first itself. */
export function appended<T extends Uint8Array | Uint32Array | Float32Array>(
  column: T,
  more: ArrayLike<number>,
): T {
  if (more.length === 0) return column;
  const all = new (column.constructor as new (length: number) => T)(column.length + more.length);
  all.set(column);
  all.set(more, column.length);
  return all;
}

/** For each of `ids`, its position in `known`, or -1. */
export function positionsIn(known: readonly string[], ids: readonly string[]): Int32Array {
  let index = indexes.get(known);
  if (!index) indexes.set(known, index = indexOf(known));
  return Int32Array.from(ids, (id) => index.get(id) ?? index.get(studentKey(id)) ?? -1);
}

function indexOf(ids: readonly string[]): Map<string, number> {
  const index = new Map<string, number>();
  ids.forEach((id, at) => isAddress(id) && index.set(studentKey(id), at));
  ids.forEach((id, at) => index.set(id, at));
  return index;
}

export function isAddress(id: string): boolean {
  return id.includes("@") && /^[^@\s]+@[^@\s]+$/.test(id);
}

/** An e-mail address is one student in any case. Other ids are exact. */
export function studentKey(id: string): string {
  return isAddress(id) ? id.toLowerCase() : id;
}

const indexes = new WeakMap<readonly string[], Map<string, number>>();

function isSorted({ student, item }: Responses): boolean {
  for (let at = 0, lastStudent = 0, lastItem = 0; at < student.length; at++) {
    const who = student[at], which = item[at];
    if (who === lastStudent ? which < lastItem : who < lastStudent) return false;
    lastStudent = who;
    lastItem = which;
  }
  return true;
}

/** The answers of one student that `include` accepts by position, as student 0. */
export function partOfRecord(
  { firstResponse, item, correct, weight, credit, group }: AnswerRecords,
  student: number,
  include: (at: number) => boolean = () => true,
): AnswerRecords {
  const [first, end] = firstResponse.subarray(student, student + 2);
  const isKept = (_: number, offset: number): boolean => include(first + offset);
  const items = item.subarray(first, end).filter(isKept);
  return {
    firstResponse: Uint32Array.of(0, items.length),
    item: items,
    correct: correct.subarray(first, end).filter(isKept),
    weight: weight?.subarray(first, end).filter(isKept),
    credit: credit?.subarray(first, end).filter(isKept),
    group: group?.subarray(student, student + 1),
  };
}
