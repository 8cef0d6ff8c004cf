// The answers that a search for a skill map works on, and the effects that no map is needed for.
import { sigmoid } from "../math/exp";

/** Each student's answers, in the order given. */
@unmanaged
export class Log {
  answers: u32;
  items: u32;
  student: usize; // u32 [answers], rising
  item: usize; // u32 [answers]
  outcome: usize; // f32 [answers], from 0 to 1
}


@inline
export function u32At(array: usize, at: u32): u32 {
  return load<u32>(array + at * 4);
}


@inline
export function f32At(array: usize, at: u32): f32 {
  return load<f32>(array + at * 4);
}


@inline
export function setAt<T>(array: usize, at: u32, value: T): void {
  store<T>(array + at * 4, value);
}


@inline
export function addAt(array: usize, at: u32, value: f32): void {
  setAt<f32>(array, at, f32At(array, at) + value);
}


@inline
export function chanceOf(logit: f32): f32 {
  return f32x4.extract_lane(sigmoid(f32x4.splat(logit)), 0);
}

/**
 * One Newton step for an effect on the log-odds that a group of answers shares, under a standard
 * normal prior. It leaves each answer's y − p and p (1 − p) from before the step.
 */
export function mapsFitEffect(
  log: Log,
  group: usize, // u32 [answers]
  groups: u32,
  effect: usize, // f32 [groups]
  logit: usize, // f32 [answers], which includes the effect
  residual: usize, // f32 [answers]
  weight: usize, // f32 [answers]
  room: usize, // f32 [2 · groups], zeroed
): void {
  for (let at: u32 = 0; at < log.answers; at++) {
    const chance = chanceOf(f32At(logit, at));
    setAt<f32>(residual, at, f32At(log.outcome, at) - chance);
    setAt<f32>(weight, at, chance * (1 - chance));
    addAt(room, 2 * u32At(group, at), f32At(residual, at));
    addAt(room, 2 * u32At(group, at) + 1, f32At(weight, at));
  }
  for (let own: u32 = 0; own < groups; own++) {
    const step = (f32At(room, 2 * own) - f32At(effect, own)) / (f32At(room, 2 * own + 1) + 1);
    setAt<f32>(room, 2 * own, max<f32>(-2, min<f32>(2, step)));
    addAt(effect, own, f32At(room, 2 * own));
  }
  for (let at: u32 = 0; at < log.answers; at++) {
    addAt(logit, at, f32At(room, 2 * u32At(group, at)));
  }
}
