// Rows of a posterior's draws: f32, padded to whole vectors.
import { addTo } from "./lanes";

export function addScaled(totals: usize, values: usize, vectors: u32, scale: f32): void {
  const factor = f32x4.splat(scale);
  for (let at: u32 = 0; at < vectors * 16; at += 16) {
    addTo(totals + at, f32x4.mul(factor, v128.load(values + at)));
  }
}

/**
 * The value that a sort would put at `rank`, of values from 0 up. Those order as their bits do, so
 * it is built a bit at a time by counting, with no branch to mispredict.
 */
export function valueAtRank(values: usize, vectors: u32, rank: i32): f32 {
  let bits = 0;
  for (let bit = 1 << 30; bit > 0; bit >>= 1) {
    const trial = i32x4.splat(bits | bit);
    let below = i32x4.splat(0);
    for (let at = values, end = values + vectors * 16; at < end; at += 16) {
      below = i32x4.sub(below, i32x4.lt_s(v128.load(at), trial));
    }
    below = i32x4.add(below, i32x4.shuffle(below, below, 2, 3, 2, 3));
    bits |= i32x4.extract_lane(below, 0) + i32x4.extract_lane(below, 1) <= rank ? bit : 0;
  }
  return reinterpret<f32>(bits);
}
