// R, a sparse students × items matrix of residuals, and products with Rᵀ R.
import { addTo, multiplyAdd } from "../math/lanes";
import { below } from "../math/random";
import { endOf, firstOf, Part, RIGHT, samplingWeightOf, weightAt, weightOffset } from "./records";

/** It is held by item, so that the order of a student's answers changes no sum. */
@unmanaged
export class ResidualMatrix {
  students: u32;
  items: u32;
  firstEntry: usize; // u32 [items + 2], which must start as zeros
  entries: usize; // [entries][u32 student · 16, f32 value]
  scores: usize; // v128 [students]
}

/** Keeps an item with hardly any variance from being blown up. */
const EXTRA_SQUARES: f64 = 0.5;

/** Answers less their item's pass rate, f32 [items], with each item's column scaled to length 1. */
export function fillResiduals(matrix: ResidualMatrix, part: Part, passRates: usize): void {
  const leavesOut = part.leavesOut;
  const weights = weightOffset(part);
  const entries = matrix.entries;
  // A counting sort. Each item's count stands two places on, and its next free entry one.
  const firstEntry = matrix.firstEntry;
  for (let place: u32 = 0; place < part.count; place++) {
    for (let at = firstOf(part, place), end = endOf(part, place); at < end; at += 4) {
      const count = firstEntry + (load<u32>(at) & ~3);
      store<u32>(count, load<u32>(count, 8) + u32(!(load<u32>(at) & leavesOut)), 8);
    }
  }
  for (let at = firstEntry; at < firstEntry + matrix.items * 4; at += 4) {
    store<u32>(at, load<u32>(at, 4) + load<u32>(at, 8), 8);
  }
  for (let place: u32 = 0; place < part.count; place++) {
    const influence = min<f32>(1, samplingWeightOf(part, place));
    for (let at = firstOf(part, place), end = endOf(part, place); at < end; at += 4) {
      const answer = load<u32>(at);
      if (answer & leavesOut) continue;
      const next = load<u32>(firstEntry + (answer & ~3), 4);
      const residual = <f32>(answer & RIGHT) - load<f32>(passRates + (answer & ~3));
      store<u32>(firstEntry + (answer & ~3), next + 1, 4);
      store<u32>(entries + next * 8, place * 16);
      store<f32>(entries + next * 8, residual * influence * sqrt(weightAt(at, weights)), 4);
    }
  }
  for (let item: u32 = 0; item < matrix.items; item++) {
    const first = entryOf(matrix, item);
    const end = entryOf(matrix, item + 1);
    let squares = EXTRA_SQUARES;
    for (let at = first; at < end; at += 8) squares += load<f32>(at, 4) * load<f32>(at, 4);
    const scale = <f32>(1 / sqrt(squares));
    for (let at = first; at < end; at += 8) store<f32>(at, scale * load<f32>(at, 4), 4);
  }
}

/** Gives each entry a random sign. */
export function scrambleResiduals(matrix: ResidualMatrix): void {
  const end = entryOf(matrix, matrix.items);
  for (let at = matrix.entries, key: u32 = 1; at < end; at += 8, key++) {
    store<u32>(at, load<u32>(at, 4) ^ (below(key, 2) << 31), 4);
  }
}

/** Replaces four vectors, v128 [items], by their products with Rᵀ R. */
export function residualProduct(matrix: ResidualMatrix, vectors: usize): void {
  const scores = matrix.scores;
  memory.fill(scores, 0, matrix.students * 16);
  for (let item: u32 = 0; item < matrix.items; item++) {
    const own = v128.load(vectors + item * 16);
    if (!v128.any_true(own)) continue;
    for (let at = entryOf(matrix, item), end = entryOf(matrix, item + 1); at < end; at += 8) {
      addTo(scores + load<u32>(at), f32x4.mul(v128.load32_splat(at, 4), own));
    }
  }
  for (let item: u32 = 0; item < matrix.items; item++) {
    let sum = f32x4.splat(0);
    for (let at = entryOf(matrix, item), end = entryOf(matrix, item + 1); at < end; at += 8) {
      sum = multiplyAdd(v128.load32_splat(at, 4), v128.load(scores + load<u32>(at)), sum);
    }
    v128.store(vectors + item * 16, sum);
  }
}


@inline
function entryOf(matrix: ResidualMatrix, item: u32): usize {
  return matrix.entries + load<u32>(matrix.firstEntry + item * 4) * 8;
}
