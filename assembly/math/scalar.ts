// One number at a time, for callers outside the core.
import { exp } from "./exp";
import { log } from "./log";

/** Runtimes differ in the last bit of their own `Math.exp`; this one is the same everywhere. */
export function exactExp(x: f64): f64 {
  return Math.exp(x);
}

export function exactLog(x: f64): f64 {
  return Math.log(x);
}

/** The kernels' own exponential or logarithm, so that their error bounds can be checked. */
export function approximate(x: f32, logarithm: bool): f32 {
  return f32x4.extract_lane(logarithm ? log(f32x4.splat(x)) : exp(f32x4.splat(x)), 0);
}
