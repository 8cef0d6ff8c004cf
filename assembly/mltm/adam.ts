import { constant, multiplyAdd } from "../math/lanes";

export const MOMENTUM_DECAY = 0.9;
export const MOMENTUM_KEPT = constant(<f32>MOMENTUM_DECAY);
/** Adam's ε², for sums that are not yet scaled by 1 − β₂. */
export const SQUARE_FLOOR = constant(1e-11);

/**
 * The factor on the rate for step number `steps`, from 1. The moments are kept as plain decaying
 * sums, so it holds their 1 − β as well as the correction for their start at zero.
 */
export function adamScale(squareDecay: f64, steps: f64): f32 {
  const meanScale = (1 - MOMENTUM_DECAY) / (1 - Math.pow(MOMENTUM_DECAY, steps));
  const squareScale = (1 - squareDecay) / (1 - Math.pow(squareDecay, steps));
  return <f32>(meanScale / Math.sqrt(squareScale));
}

/**
 * Adam for four parameters. Updates their two moments, which lie side by side at `moments`, and
 * returns the step along the gradient. `rates` include `adamScale`. After Kingma and Ba (2015):
 *
 *     m ← β₁ m + g      v ← β₂ v + g²      step = rate · m / √(v + ε²)
 */
@inline
export function adamStep(
  gradient: v128,
  moments: usize,
  squareDecay: v128,
  rates: v128,
  momentumDecay: v128 = MOMENTUM_KEPT,
  squareFloor: v128 = SQUARE_FLOOR,
): v128 {
  const square = multiplyAdd(v128.load(moments, 16), squareDecay, f32x4.mul(gradient, gradient));
  const mean = multiplyAdd(v128.load(moments), momentumDecay, gradient);
  v128.store(moments, square, 16);
  v128.store(moments, mean);
  return f32x4.div(f32x4.mul(mean, rates), f32x4.sqrt(f32x4.add(square, squareFloor)));
}
