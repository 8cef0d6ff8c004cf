// The joint model's two tables. Lanes hold skills. Rows are padded to whole vectors with θ = 1 and
// β = 0, a closed gate, whose factor is 1.
//
// e^(β − θ) = e^β · e^−θ, so each row keeps its own exponential, and a response needs none.
import { boundedExp, EVEN, LOG2_E, ODD, ROUNDER } from "../math/exp";
import { atMost, constant, ONE } from "../math/lanes";


@unmanaged
export class Table {
  weights: usize; // f32 [rows][width]
  /** Students: v128 [rows][width / 4] e^−θ. Items: v128 [rows][width / 4][e^β, (1 − gate) · e^β]. */
  powers: usize;
  gradient: usize; // f32 [rows][width], of the log likelihood
  moments: usize; // f32 [rows][2 · width]
  rows: u32;
  isTouched: usize; // u8 [rows + 16]
  touched: usize; // u32 [rows + 1]
}


@unmanaged
export class Joint {
  students: Table;
  items: Table;
  rowBytes: u32;
  /** u8 [students]: not 0 where any of the student's gates is not fully open */
  isGated: usize;
  itemCeilings: usize; // f32 [items][width]
  itemFloor: u32;
  scratch: usize; // v128 [CHUNK][2 + 2 · width / 4]
}


@unmanaged
export class Response {
  student: u32;
  item: u32;
  /** The weight, negated for a wrong answer. */
  signedWeight: f32;
}

export const RESPONSE_BYTES: u32 = 12;
/** The paper's W: no weight grows past it. */
const W: f32 = 100;
export const CEILING = constant(W);
/** Both exponents are taken from the middle of [0, W], which keeps them inside a float's range. */
const MIDDLE = constant(W / 2);

export function jointCeiling(): f32 {
  return W;
}

export function jointRowBytes(skills: u32): u32 {
  return ((skills + 3) >> 2) * 16;
}

export function jointResponseBytes(): u32 {
  return RESPONSE_BYTES;
}

/** Works out the powers of the first `count` students that are listed as touched. */
@inline
export function refreshStudents(joint: Joint, count: u32, rowBytes: u32): void {
  const weights = joint.students.weights;
  const powers = joint.students.powers;
  const isGated = joint.isGated;
  const one = ONE;
  const middle = MIDDLE;
  const log2e = LOG2_E;
  const even = EVEN;
  const odd = ODD;
  const rounder = ROUNDER;
  for (let entry = joint.students.touched, last = entry + 4 * count; entry < last; entry += 4) {
    const row = load<u32>(entry);
    let lowest = one;
    let offset = row * rowBytes;
    for (let vector: u32 = 0; vector < rowBytes >> 4; vector++) {
      const ability = v128.load(weights + offset);
      v128.store(
        powers + offset,
        boundedExp(f32x4.sub(middle, ability), log2e, even, odd, rounder),
      );
      lowest = atMost(lowest, ability);
      offset += 16;
    }
    store<u8>(isGated + row, i32x4.bitmask(f32x4.lt(lowest, one)));
  }
}

/** The same for items. */
@inline
export function refreshItems(joint: Joint, count: u32, rowBytes: u32): void {
  const weights = joint.items.weights;
  const powers = joint.items.powers;
  const one = ONE;
  const middle = MIDDLE;
  const log2e = LOG2_E;
  const even = EVEN;
  const odd = ODD;
  const rounder = ROUNDER;
  for (let entry = joint.items.touched, last = entry + 4 * count; entry < last; entry += 4) {
    let offset = load<u32>(entry) * rowBytes;
    for (let vector: u32 = 0; vector < rowBytes >> 4; vector++) {
      const difficulty = v128.load(weights + offset);
      const power = boundedExp(f32x4.sub(difficulty, middle), log2e, even, odd, rounder);
      const spared = f32x4.sub(one, atMost(difficulty, one));
      v128.store(powers + offset * 2, f32x4.mul(spared, power), 16);
      v128.store(powers + offset * 2, power);
      offset += 16;
    }
  }
}

/** Works out every row's powers. Call it after writing weights. */
export function jointRefresh(joint: Joint): void {
  refreshStudents(joint, listEveryRow(joint.students), joint.rowBytes);
  refreshItems(joint, listEveryRow(joint.items), joint.rowBytes);
}

function listEveryRow(table: Table): u32 {
  for (let row: u32 = 0; row < table.rows; row++) store<u32>(table.touched + 4 * row, row);
  return table.rows;
}
