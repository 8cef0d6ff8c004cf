// Packs responses into the cells of assembly/mltm/likelihood.ts.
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

/**
 * Lays out one quad for each of `students`, who fills all four of its lanes. With `marks`, only
 * the responses that have the mark `wanted` are taken.
 */
export function packSingly(
  core: Core<unknown>,
  { firstResponse, item, correct, weight }: Records,
  students: ArrayLike<number>,
  marks?: Uint8Array,
  wanted = 0,
): { struct: number; cells: number } {
  let room = 0;
  for (let place = 0; place < students.length; place++) {
    room += firstResponse[students[place] + 1] - firstResponse[students[place]];
  }
  const cells = core.allocate(Uint32Array, room);
  const weights = weight && core.allocate(Float32Array, LANES * room);
  const starts = core.allocate(Uint32Array, students.length + 1);
  const struct = core.struct([starts.pointer, cells.pointer, weights?.pointer ?? 0]);
  const [cellView, startView] = [cells.view(), starts.view()];
  let count = 0;
  for (let place = 0; place < students.length; place++) {
    const [first, end] = [firstResponse[students[place]], firstResponse[students[place] + 1]];
    if (weights) packWeights(weights.view(), count, weight!, first, end, marks, wanted);
    startView[place + 1] = count = packCells(
      cellView,
      count,
      item,
      correct,
      first,
      end,
      marks,
      wanted,
    );
  }
  return { struct, cells: count };
}

/** Returns the next free cell. */
function packCells(
  cells: Uint32Array,
  count: number,
  item: Uint32Array,
  correct: Uint8Array,
  first: number,
  end: number,
  marks: Uint8Array | undefined,
  wanted: number,
): number {
  for (let at = first; at < end; at++) {
    // A cell that is not wanted is written over, which is quicker than a branch that cannot be foreseen.
    cells[count] = (item[at] << 8) | (0x0f + 0xf0 * correct[at]);
    count += marks ? marks[at] ^ wanted ^ 1 : 1;
  }
  return count;
}

function packWeights(
  weights: Float32Array,
  count: number,
  weight: Float32Array,
  first: number,
  end: number,
  marks: Uint8Array | undefined,
  wanted: number,
): void {
  for (let at = first; at < end; at++) {
    if (!marks || marks[at] === wanted) weights.fill(weight[at], LANES * count, LANES * ++count);
  }
}
