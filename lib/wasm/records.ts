// Packs a record into the cells of assembly/mltm/likelihood.ts.
import type { Core } from "./core.ts";

export const LANES = 4;
/** Marks a lane that holds no student. */
export const NOBODY = 0xffffffff;

/** Responses in order of student and item, with where each student's begin. */
export interface Records {
  /** students + 1 */
  readonly firstResponse: Uint32Array;
  readonly item: Uint32Array;
  readonly correct: Uint8Array;
  readonly weight?: Float32Array;
  /** For each student, a position in the population's `groups`. Any other number means everyone. */
  readonly group?: Uint16Array;
}

/** An answer that fills all four lanes. */
export function cellOf(item: number, correct: number): number {
  return (item << 8) | (0x0f + 0xf0 * correct);
}

/** Lays out the `Answers` of one student, who fills all four lanes of a quad. */
export function packStudent(
  core: Core<unknown>,
  { firstResponse, item, correct, weight }: Records,
  student: number,
): number {
  const first = firstResponse[student];
  const count = firstResponse[student + 1] - first;
  const cells = core.allocate(Uint32Array, count);
  const weights = weight && core.allocate(Float32Array, LANES * count);
  const struct = core.struct([core.struct([0, count]), cells.pointer, weights?.pointer ?? 0]);
  const [cellView, weightView] = [cells.view(), weights?.view()];
  for (let at = 0; at < count; at++) {
    cellView[at] = cellOf(item[first + at], correct[first + at]);
    weightView?.fill(weight![first + at], LANES * at, LANES * (at + 1));
  }
  return struct;
}
