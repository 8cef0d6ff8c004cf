// The answers on which a fit of a test is judged. They follow from the ids and the seed alone, so
// that every fit of one file meets the same ones, whatever its options or the order of the rows.
import { sortedStarts } from "../../attempts/views/records.ts";
import type { StepResponses } from "../../attempts/views/steps.ts";
import { orderOfKeys } from "../../statistics/order.ts";
import { hashText, mix } from "../../statistics/random.ts";
import { answersOf, positionsUpTo } from "../../wasm/stored-records.ts";

/** With fewer answers than this, a tenth is too noisy, and each fifth is held out in its turn. */
const CROSS_VALIDATED_BELOW = 20_000;
/** Of a large log, only the first students to give this many answers between them are judged. */
const JUDGED_STUDENTS_ANSWERS = 250_000;

export interface Fold {
  /** 1 for each answer that the fit must not see. */
  readonly skip: Uint8Array;
  /** The positions of those that it must predict, in rising order. */
  readonly judged: Uint32Array;
  /** The items' pass rates in the other answers, if the fit has them at hand. */
  readonly passRates?: Float64Array;
}

/** Those on which a fit reports its loss. `responses` must be in order of student. */
export function foldsOf(responses: StepResponses, seed: number): Fold[] {
  const isSmall = responses.student.length < CROSS_VALIDATED_BELOW;
  return isSmall ? dealFolds(responses, seed, 5, 5) : dealFolds(responses, seed, 10, 1);
}

/** `count` folds, each of which holds out one of so many `parts`. After that many, it deals afresh. */
export function dealFolds(
  responses: StepResponses,
  seed: number,
  parts: 5 | 10,
  count: number,
): Fold[] {
  const { studentIds, itemIds, item, leadStep } = responses;
  const starts = sortedStarts(responses.student, studentIds.length);
  const judgedStudents = item.length > JUDGED_STUDENTS_ANSWERS
    ? new Uint32Array(
      firstStudentsWithin(starts, shuffledStudents(responses, seed), JUDGED_STUDENTS_ANSWERS),
    ).sort()
    : positionsUpTo(studentIds.length);
  const room = answersOf({ firstResponse: starts }, judgedStudents) + 1;
  return Array.from({ length: count }, (_, fold) => {
    const part = fold % parts;
    const deal = fold < parts ? seed : mix(seed + fold - part);
    // A student's answers to one question go together.
    const itemKeys = Int32Array.from(
      itemIds,
      (id, at) => mix(hashText(leadStep ? itemIds[leadStep[at]] : id, deal)),
    );
    const tenths = new Uint8Array(10).fill(1, part * 10 / parts, (part + 1) * 10 / parts);
    const skip = new Uint8Array(item.length);
    studentIds.forEach((id, who) =>
      mark(skip, item, starts[who], starts[who + 1], hashText(id, deal) | 0, itemKeys, tenths)
    );
    const judged = new Uint32Array(room);
    let found = 0;
    judgedStudents.forEach((who) =>
      found = addMarked(judged, found, skip, starts[who], starts[who + 1])
    );
    return { skip, judged: judged.slice(0, found) };
  });
}

/** Deals each answer in [first, end) into a random tenth, and gives it that one's mark. */
function mark(
  marks: Uint8Array,
  item: Uint32Array,
  first: number,
  end: number,
  studentKey: number,
  itemKeys: Int32Array,
  tenths: Uint8Array,
): void {
  for (let at = first; at < end; at++) {
    marks[at] = tenths[mix((studentKey + itemKeys[item[at]]) | 0) % 10];
  }
}

/** Writes the positions of the marks in [first, end) after the `count` so far, and returns the new count. */
function addMarked(
  positions: Uint32Array,
  count: number,
  marks: Uint8Array,
  first: number,
  end: number,
): number {
  for (let at = first; at < end; at++) {
    positions[count] = at;
    count += marks[at];
  }
  return count;
}

/** The students' positions, in a random order that follows from their ids. */
export function shuffledStudents(
  { studentIds }: Pick<StepResponses, "studentIds">,
  seed: number,
): number[] {
  const keys = new Uint32Array(studentIds.length).map((_, at) => hashText(studentIds[at], seed));
  return Array.from(orderOfKeys(keys, (a, b) => studentIds[a] < studentIds[b] ? -1 : 1));
}

/** The first of `students` who between them gave `answers` answers. */
export function firstStudentsWithin(
  starts: Uint32Array,
  students: number[],
  answers: number,
): number[] {
  let total = 0;
  const last = students.findIndex((who) => (total += starts[who + 1] - starts[who]) >= answers);
  return last < 0 ? students : students.slice(0, last + 1);
}
