// A question's parameters, as the sum of its rows; and the way back, from the sum to the rows.
import { addTo, multiplyAdd } from "../math/lanes";
import {
  Answer,
  contextOf,
  FRESH,
  growthAt,
  HEAD,
  itemOf,
  Model,
  pastAt,
  scalesAt,
} from "./layout";

/** One shard's sums of gradients. */
@unmanaged
export class Sums {
  /** How far a row's sums lie from the row. In place of its head, they count its uses. */
  offset: usize;
  /** The rows that have sums, from `rows` up to `end`. */
  rows: usize;
  end: usize;
}

/** Notes `uses` of a row, and returns where its sums lie. */
@inline
export function touch(sums: Sums, row: usize, uses: u32): usize {
  const to = row + sums.offset;
  const before = load<u32>(to);
  store<u32>(to, before + uses);
  store<usize>(sums.end, row);
  sums.end += before ? 0 : 4;
  return to;
}

/** Most answers are a first meeting with an item of one skill, whose features of the past are all 0. */
@inline
export function isPlain(answer: Answer): bool {
  return answer.context == FRESH && load<u32>(answer.skills) == 1;
}

/** Writes to `question`, laid out as a row: shared + the mean of the skills' + item + context. */
@inline
export function gather(model: Model, answer: Answer, question: usize, bytes: usize): void {
  const shared = model.shared;
  const item = itemOf(model, answer, bytes);
  const skills = answer.skills;
  const count = load<u32>(skills);
  const skill = load<usize>(skills, 4);
  const share = f32x4.splat(1 / <f32>count);
  const end = isPlain(answer) ? pastAt(bytes) : growthAt(bytes);
  for (let at = HEAD; at < end; at += 16) {
    const both = f32x4.add(v128.load(shared + at), v128.load(item + at));
    v128.store(question + at, multiplyAdd(v128.load(skill + at), share, both));
  }
  for (let at = growthAt(bytes); at < scalesAt(bytes); at += 16) {
    v128.store(question + at, multiplyAdd(v128.load(skill + at), share, v128.load(shared + at)));
  }
  for (let k: u32 = 1; k < count; k++) {
    addRange(question, load<usize>(skills + 8 * k, 4), scalesAt(bytes), share);
  }
  if (answer.context != FRESH) {
    addRange(question, contextOf(model, answer, bytes), pastAt(bytes), f32x4.splat(1));
  }
}

/** `gather` backwards: adds the derivatives `by` a question to its rows' sums. */
@inline
export function scatter(model: Model, answer: Answer, by: usize, sums: Sums, bytes: usize): void {
  const shared = touch(sums, model.shared, 1);
  const item = touch(sums, itemOf(model, answer, bytes), 1);
  const skills = answer.skills;
  const count = load<u32>(skills);
  const skill = touch(sums, load<usize>(skills, 4), 1);
  const share = f32x4.splat(1 / <f32>count);
  const end = isPlain(answer) ? pastAt(bytes) : growthAt(bytes);
  for (let at = HEAD; at < end; at += 16) {
    const value = v128.load(by + at);
    addTo(shared + at, value);
    addTo(item + at, value);
    addTo(skill + at, f32x4.mul(value, share));
  }
  for (let at = growthAt(bytes); at < scalesAt(bytes); at += 16) {
    const value = v128.load(by + at);
    addTo(shared + at, value);
    addTo(skill + at, f32x4.mul(value, share));
  }
  for (let k: u32 = 1; k < count; k++) {
    addRange(touch(sums, load<usize>(skills + 8 * k, 4), 1), by, scalesAt(bytes), share);
  }
  if (answer.context != FRESH) {
    addRange(touch(sums, contextOf(model, answer, bytes), 1), by, pastAt(bytes), f32x4.splat(1));
  }
}


@inline
function addRange(to: usize, from: usize, end: usize, factor: v128): void {
  for (let at = HEAD; at < end; at += 16) addTo(to + at, f32x4.mul(v128.load(from + at), factor));
}
