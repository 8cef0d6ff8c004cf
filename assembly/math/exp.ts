import { atLeast, atMost, constant, multiplyAdd, ONE } from "./lanes";

/** Logits beyond this change nothing that a float can show, and products of two stay finite. */
const HIGHEST = constant(30);
const LOWEST = constant(-30);
const LOG2_E = constant(<f32>Math.LOG2E);
/** Adding 1.5 · 2²³ rounds to a whole number, and leaves that number in the low bits. */
const ROUNDER = constant(12582912);
// Minimax coefficients of 2^f − 1 on [−0.5, 0.5].
const C1 = constant(0.693124193);
const C2 = constant(0.240240986);
const C3 = constant(0.0559064262);
const C4 = constant(0.00958285322);

/** eˣ with x clamped to ±30. The relative error is below 5e-6. */
@inline
export function exp(x: v128): v128 {
  const power = f32x4.mul(atLeast(atMost(x, HIGHEST), LOWEST), LOG2_E);
  const rounded = f32x4.add(power, ROUNDER);
  const f = f32x4.sub(power, f32x4.sub(rounded, ROUNDER));
  // Two halves side by side make a shorter chain than Horner's rule.
  const square = f32x4.mul(f, f);
  const upper = multiplyAdd(square, C4, multiplyAdd(f, C3, C2));
  const mantissa = multiplyAdd(square, upper, multiplyAdd(f, C1, ONE));
  return i32x4.add(mantissa, i32x4.shl(rounded, 23));
}


@inline
export function sigmoid(x: v128): v128 {
  return f32x4.div(ONE, f32x4.add(ONE, exp(f32x4.neg(x))));
}
