// Counter-based random numbers: a draw depends on its key alone, never on the draws before it, so
// work can be split over threads in any way.
import { constant, multiplyAdd } from "./lanes";

/** Scrambles a key into 32 random bits. */
@inline
export function hash(key: u32): u32 {
  key = (key ^ (key >> 16)) * 0x21f0aaad;
  key = (key ^ (key >> 15)) * 0x735a2d97;
  return key ^ (key >> 15);
}

/** The key of the stream numbered `index` within `key`. */
@inline
export function substream(key: u32, index: u32): u32 {
  return hash(key + (index + 1) * 0x9e3779b9);
}

/** A whole number in [0, count). */
@inline
export function below(key: u32, count: u32): u32 {
  return <u32>((<u64>hash(key) * <u64>count) >> 32);
}

const FIRST_MULTIPLIER = constant(reinterpret<f32>(0x21f0aaad));
const SECOND_MULTIPLIER = constant(reinterpret<f32>(0x735a2d97));
// Four uniform bytes sum to 510 on average, with variance 4 · (256² − 1) / 12.
const BYTE_SUM_SCALE = constant(1 / 147.80054);
const BYTE_SUM_SHIFT = constant(-510 / 147.80054);

/** `hash` in each lane. */
@inline
function hashFour(keys: v128): v128 {
  let bits = i32x4.mul(v128.xor(keys, i32x4.shr_u(keys, 16)), FIRST_MULTIPLIER);
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), SECOND_MULTIPLIER);
  return v128.xor(bits, i32x4.shr_u(bits, 15));
}

/** Bell-shaped noise with mean 0 and variance 1, within ±3.46, for each lane's key. */
@inline
export function noise(keys: v128): v128 {
  const bits = hashFour(keys);
  const byteSums = i32x4.extadd_pairwise_i16x8_s(i16x8.extadd_pairwise_i8x16_u(bits));
  return multiplyAdd(f32x4.convert_i32x4_s(byteSums), BYTE_SUM_SCALE, BYTE_SUM_SHIFT);
}

/** `below` in each lane. */
@inline
export function belowFour(keys: v128, counts: v128): v128 {
  const bits = hashFour(keys);
  const low = i64x2.extmul_low_i32x4_u(bits, counts);
  return i32x4.shuffle(low, i64x2.extmul_high_i32x4_u(bits, counts), 1, 3, 5, 7);
}
