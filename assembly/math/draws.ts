// Rows of a posterior's draws: f32, padded to whole vectors.
import { addTo } from "./lanes";

export function addScaled(totals: usize, values: usize, vectors: u32, scale: f32): void {
  const factor = f32x4.splat(scale);
  for (let at: u32 = 0; at < vectors * 16; at += 16) {
    addTo(totals + at, f32x4.mul(factor, v128.load(values + at)));
  }
}

export function sumOfDraws(values: usize, vectors: u32): f64 {
  let sums = f64x2.splat(0);
  for (let at = values, end = values + vectors * 16; at < end; at += 16) {
    const four = v128.load(at);
    const last = f64x2.promote_low_f32x4(f32x4.shuffle(four, four, 2, 3, 2, 3));
    sums = f64x2.add(sums, f64x2.add(f64x2.promote_low_f32x4(four), last));
  }
  return f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1);
}

/**
 * The value that a sort would put at `rank`, of values from 0 up. Those order as their bits do, so
 * this bisects the bits until just `rank` values lie below, counting with no branch to mispredict.
 */
export function valueAtRank(values: usize, vectors: u32, rank: u32): f32 {
  const end = values + vectors * 16;
  let low = leastFrom(values, end, 0);
  let high = reinterpret<u32>(Infinity as f32);
  // Trials start near the least value, since the draws span few of the bits above it.
  for (let reach: u32 = 1 << 21; low < high; reach = min(2 * reach, 1 << 29)) {
    const trial = low + min(reach, (high - low + 1) / 2);
    const below = countBelow(values, end, trial);
    if (below == rank) return reinterpret<f32>(leastFrom(values, end, trial));
    if (below < rank) low = trial;
    else high = trial - 1;
  }
  return reinterpret<f32>(low);
}

function countBelow(values: usize, end: usize, bits: u32): u32 {
  const limit = i32x4.splat(bits);
  let below = i32x4.splat(0);
  for (let at = values; at < end; at += 16) {
    below = i32x4.sub(below, i32x4.lt_s(v128.load(at), limit));
  }
  below = i32x4.add(below, i32x4.shuffle(below, below, 2, 3, 2, 3));
  return i32x4.extract_lane(below, 0) + i32x4.extract_lane(below, 1);
}

/** The bits of the least value from `bits` up. A lower one's difference wraps round. */
function leastFrom(values: usize, end: usize, bits: u32): u32 {
  const floor = i32x4.splat(bits);
  let least = i32x4.splat(-1);
  for (let at = values; at < end; at += 16) {
    least = i32x4.min_u(least, i32x4.sub(v128.load(at), floor));
  }
  least = i32x4.min_u(least, i32x4.shuffle(least, least, 2, 3, 2, 3));
  return bits + min(<u32>i32x4.extract_lane(least, 0), <u32>i32x4.extract_lane(least, 1));
}
