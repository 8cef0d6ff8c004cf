// eˣ as a ratio, top / bottom. A sigmoid divides anyway, so it gets the ratio's division for free,
// and a ratio of quadratics is as exact as a polynomial that takes twice the work.
import { atLeast, atMost, constant, multiplyAdd } from "./lanes";

/** Logits beyond this change nothing that a float can show, and products of two stay finite. */
const HIGHEST = constant(30);
const LOWEST = constant(-30);
export const LOG2_E = constant(<f32>Math.LOG2E);
/** Adding 1.5 · 2²³ rounds to a whole number, and leaves that number in the low bits. */
export const ROUNDER = constant(12582912);
// On [−0.5, 0.5], 2^f is closest to (EVEN + ODD · f + f²) / (EVEN − ODD · f + f²).
export const EVEN = constant(25.0391067);
export const ODD = constant(8.67783884);

/** The power of two that equals eˣ, with x clamped to ±30. */
@inline
export function powerOfTwo(x: v128): v128 {
  return f32x4.mul(atLeast(atMost(x, HIGHEST), LOWEST), LOG2_E);
}

// The compiler shares the work that `expTop` and `expBottom` have in common.

@inline
export function expTop(
  power: v128,
  even: v128 = EVEN,
  odd: v128 = ODD,
  rounder: v128 = ROUNDER,
): v128 {
  const f = fraction(power);
  const mantissa = f32x4.add(multiplyAdd(f, f, even), f32x4.mul(f, odd));
  return i32x4.add(mantissa, i32x4.shl(f32x4.add(power, rounder), 23));
}


@inline
export function expBottom(power: v128, even: v128 = EVEN, odd: v128 = ODD): v128 {
  const f = fraction(power);
  return f32x4.sub(multiplyAdd(f, f, even), f32x4.mul(f, odd));
}


@inline
function fraction(power: v128): v128 {
  return f32x4.sub(power, f32x4.nearest(power));
}

/**
 * eˣ for x within ±80. The relative error is below 1e-6 + 1e-7 · |x|. A loop that stores may pass
 * the constants from locals, so that they are not loaded anew each time.
 */
@inline
export function boundedExp(
  x: v128,
  log2e: v128 = LOG2_E,
  even: v128 = EVEN,
  odd: v128 = ODD,
  rounder: v128 = ROUNDER,
): v128 {
  const power = f32x4.mul(x, log2e);
  return f32x4.div(expTop(power, even, odd, rounder), expBottom(power, even, odd));
}

/** The same with x clamped to ±30. */
@inline
export function exp(x: v128): v128 {
  const power = powerOfTwo(x);
  return f32x4.div(expTop(power), expBottom(power));
}


@inline
export function sigmoid(x: v128): v128 {
  const power = powerOfTwo(x);
  const top = expTop(power);
  return f32x4.div(top, f32x4.add(top, expBottom(power)));
}
