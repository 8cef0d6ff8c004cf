// The answers on which a fit of a test is judged. They follow from the ids and the seed alone, so
// that every fit of one file meets the same ones, whatever its options or the order of the rows.
import { sortedStarts } from "../../attempts/views/records.ts";
import type { StepResponses } from "../../attempts/views/steps.ts";
import { orderOfKeys } from "../../statistics/order.ts";
import { hashText, mix } from "../../statistics/random.ts";

/** With fewer answers than this, a tenth is too noisy, and each fifth is held out in its turn. */
const CROSS_VALIDATED_BELOW = 20_000;
/** Of a large log, only the first students to give this many answers between them are judged. */
const JUDGED_STUDENTS_ANSWERS = 250_000;

export interface Fold {
  /** 1 for each answer that the fit must not see. */
  readonly skip: Uint8Array;
  /** The positions of those that it must predict, in rising order. */
  readonly judged: Uint32Array;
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
  const starts = sortedStarts(responses.student, responses.studentIds.length);
  const students = responses.student.length > JUDGED_STUDENTS_ANSWERS
    ? firstStudentsWithin(starts, shuffledStudents(responses, seed), JUDGED_STUDENTS_ANSWERS)
    : responses.studentIds.keys();
  const judgedStudents = Uint32Array.from(students).sort();
  const shift = parts === 5 ? 1 : 0;
  let tenths: Uint8Array;
  return Array.from({ length: count }, (_, fold) => {
    const part = fold % parts;
    if (part === 0) tenths = tenthsOf(responses, fold === 0 ? seed : mix(seed + fold));
    const skip = marksOf(tenths, shift, part);
    return { skip, judged: positionsOf(skip, starts, judgedStudents) };
  });
}

function marksOf(tenths: Uint8Array, shift: number, part: number): Uint8Array {
  const marks = new Uint8Array(tenths.length);
  // 1 where they are equal, with no branch to mispredict.
  for (let at = 0; at < marks.length; at++) marks[at] = (((tenths[at] >> shift) ^ part) - 1) >>> 31;
  return marks;
}

function positionsOf(marks: Uint8Array, starts: Uint32Array, students: Uint32Array): Uint32Array {
  const room = students.reduce((total, who) => total + starts[who + 1] - starts[who], 1);
  const positions = new Uint32Array(room);
  let count = 0;
  for (let place = 0; place < students.length; place++) {
    for (let at = starts[students[place]], end = starts[students[place] + 1]; at < end; at++) {
      positions[count] = at;
      count += marks[at];
    }
  }
  return positions.slice(0, count);
}

/** Deals each answer into a random tenth, 0 to 9. A student's answers to one question go together. */
export function tenthsOf(responses: StepResponses, seed: number): Uint8Array {
  const { studentIds, itemIds, student, item, leadStep } = responses;
  const studentKeys = new Int32Array(studentIds.length).map((_, at) =>
    hashText(studentIds[at], seed)
  );
  const itemKeys = Int32Array.from(
    itemIds,
    (id, at) => mix(hashText(leadStep ? itemIds[leadStep[at]] : id, seed)),
  );
  const tenths = new Uint8Array(student.length);
  for (let at = 0; at < tenths.length; at++) {
    tenths[at] = mix((studentKeys[student[at]] + itemKeys[item[at]]) | 0) % 10;
  }
  return tenths;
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
