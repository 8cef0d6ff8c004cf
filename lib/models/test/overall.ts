// A student's expected share of the marks on some items, which means the same in every fit.
import { sum } from "../../statistics/moments.ts";
import { meanOfDraws, valuesAtRanks } from "../../wasm/draws.ts";
import type { Interval, SkillModel, TestModel } from "../model.ts";
import type { Posterior } from "./posterior.ts";

/** The items of an anchor test are numbered on from the model's own. */
export function fullMarksAt({ responses, anchor }: TestModel, item: number): number {
  const own = responses.itemIds.length;
  return (item < own ? responses.fullMarks?.[item] : anchor?.fullMarks?.[item - own]) ?? 1;
}

/** The marks of all of the model's items together. */
export function totalMarks({ responses: { fullMarks, itemIds } }: SkillModel): number {
  return fullMarks ? sum(fullMarks) : itemIds.length;
}

/** For the student who was drawn last. Without partial credit it takes no draws. */
export function expectedShare(
  model: TestModel,
  posterior: Posterior,
  items: readonly number[],
): number {
  const marks = items.map((item) => fullMarksAt(model, item));
  return sum(items.map((item, at) => marks[at] * posterior.ofSkills.credit(item))) / sum(marks);
}

/** Each item's share of their marks together. */
export function sharesOfMarks(model: TestModel, items: readonly number[]): number[] {
  const marks = items.map((item) => fullMarksAt(model, item));
  const total = sum(marks);
  return marks.map((own) => own / total);
}

/** Of draws that are never negative. */
export function intervalOf(draws: Float32Array): Interval {
  const tail = Math.floor(0.05 * draws.length);
  const [low, high] = valuesAtRanks(draws, [tail, draws.length - 1 - tail]);
  return { estimate: meanOfDraws(draws), low, high };
}
