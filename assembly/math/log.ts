import { constant, multiplyAdd, ONE } from "./lanes";

const ROOT_HALF = constant(<f32>Math.SQRT1_2);
const LN_2 = constant(<f32>Math.LN2);
// Minimax coefficients of log m in odd powers of (m − 1) / (m + 1), for m in [√½, √2].
const C1 = constant(2.00000024);
const C3 = constant(0.666521842);
const C5 = constant(0.412978341);

/** The natural logarithm of a positive, normal float. The relative error is below 5e-7. */
@inline
export function log(x: v128): v128 {
  const exponent = i32x4.shr_s(i32x4.sub(x, ROOT_HALF), 23);
  const mantissa = i32x4.sub(x, i32x4.shl(exponent, 23));
  const s = f32x4.div(f32x4.sub(mantissa, ONE), f32x4.add(mantissa, ONE));
  const square = f32x4.mul(s, s);
  const series = f32x4.mul(s, multiplyAdd(square, multiplyAdd(square, C5, C3), C1));
  return multiplyAdd(f32x4.convert_i32x4_s(exponent), LN_2, series);
}
