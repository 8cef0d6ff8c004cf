import { constant, multiplyAdd } from "../math/lanes";

/** Adam's ε², added under the root, where it also keeps subnormal numbers away. */
const SQUARE_FLOOR = constant(1e-14);
const MOMENTUM_RATE = constant(0.1);

/** The factor on the rate that undoes the moments' start at zero, after `steps` steps. */
export function biasCorrection(squareDecay: f64, steps: f64): f32 {
  return <f32>(Math.sqrt(1 - Math.pow(squareDecay, steps)) / (1 - Math.pow(0.9, steps)));
}

/**
 * Adam for four parameters. Updates their two moments, which lie side by side at `moments`, and
 * returns the step along the gradient at rate 1. `squareRate` is 1 − β₂.
 */
@inline
export function adamDirection(gradient: v128, moments: usize, squareRate: v128): v128 {
  const oldMean = v128.load(moments);
  const oldSquare = v128.load(moments, 16);
  const mean = multiplyAdd(f32x4.sub(gradient, oldMean), MOMENTUM_RATE, oldMean);
  const squared = multiplyAdd(gradient, gradient, SQUARE_FLOOR);
  const square = multiplyAdd(f32x4.sub(squared, oldSquare), squareRate, oldSquare);
  v128.store(moments, mean);
  v128.store(moments, square, 16);
  return f32x4.div(mean, f32x4.sqrt(square));
}
