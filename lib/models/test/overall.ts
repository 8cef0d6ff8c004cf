// A student's expected share of the marks on some items, which means the same in every fit.
import { mean, sum } from "../../statistics/moments.ts";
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

/** That share in each draw, from each item's own. */
export function shareDraws(
  model: TestModel,
  items: readonly number[],
  drawsOf: (item: number) => Float32Array,
): Float32Array {
  const total = sum(items.map((item) => fullMarksAt(model, item)));
  let shares: Float32Array | undefined;
  for (const item of items) {
    const [draws, part] = [drawsOf(item), fullMarksAt(model, item) / total];
    shares ??= new Float32Array(draws.length);
    for (let at = 0; at < draws.length; at++) shares[at] += part * draws[at];
  }
  return shares!;
}

export function intervalOf(draws: Float32Array): Interval {
  const sorted = draws.toSorted();
  const tail = Math.floor(0.05 * sorted.length);
  return { estimate: mean(sorted), low: sorted[tail], high: sorted[sorted.length - 1 - tail] };
}
