import type { Attempts } from "../../attempts/types.ts";
import { firstStudentsWithin, type Fold, shuffledStudents } from "../held-out/folds.ts";
import { skim } from "./sequences.ts";
import type { LiveStudent, Sequences } from "./types.ts";

const FEWEST_STUDENTS = 10;
/** A tenth are held out, or a fifth until that makes this many. */
const ENOUGH_STUDENTS = 30;
const ENOUGH_ANSWERS = 250_000;

/** 1 for each student set aside. It follows from the ids and the seed, so every method meets the same. */
export function heldOutStudents(
  responses: Pick<Attempts, "studentIds">,
  { first }: Pick<Sequences, "first">,
  seed: number,
): Uint8Array {
  const isHeldOut = new Uint8Array(responses.studentIds.length);
  const students = shuffledStudents(responses, seed).filter((who) => first[who + 1] > first[who]);
  if (students.length < FEWEST_STUDENTS) return isHeldOut;
  const count = Math.round(
    Math.max(students.length / 10, Math.min(students.length / 5, ENOUGH_STUDENTS)),
  );
  for (const who of firstStudentsWithin(first, students.slice(0, count), ENOUGH_ANSWERS)) {
    isHeldOut[who] = 1;
  }
  return isHeldOut;
}

/** The positions of the students who are held out, for 1, or of the others, for 0. */
export function studentsWith(isHeldOut: Uint8Array, mark: number): Uint32Array {
  return Uint32Array.from(isHeldOut.keys()).filter((who) => isHeldOut[who] === mark);
}

/** All the answers of the students who are held out. */
export function heldOutFold({ first, item }: Sequences, isHeldOut: Uint8Array): Fold {
  const skip = new Uint8Array(item.length);
  const judged = [];
  for (const who of studentsWith(isHeldOut, 1)) {
    skip.fill(1, first[who], first[who + 1]);
    for (let at = first[who]; at < first[who + 1]; at++) judged.push(at);
  }
  return { skip, judged: Uint32Array.from(judged) };
}

/** What a `newcomer` expects of each of those answers. */
export function predictHeldOut(
  log: Sequences,
  isHeldOut: Uint8Array,
  newcomer: () => LiveStudent,
): number[] {
  const chances: number[] = [];
  for (const who of studentsWith(isHeldOut, 1)) {
    skim(newcomer(), log, log.first[who], log.first[who + 1], (_, chance) => chances.push(chance));
  }
  return chances;
}
