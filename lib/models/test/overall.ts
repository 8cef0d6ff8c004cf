import { mean } from "../../statistics/moments.ts";
import type { Interval, TestModel } from "../model.ts";
import type { Posterior } from "./posterior.ts";

/** The expected share correct on `items`, for the student that was drawn last. */
export function overallInterval(posterior: Posterior, items: readonly number[]): Interval {
  return intervalOf(meanDraws(items, (item) => posterior.ofSkills.chanceDraws(item)));
}

/** The expected marks on an average one of `items` in each draw, times the model's number of items. */
export function totalMarkDraws(
  model: TestModel,
  posterior: Posterior,
  items: readonly number[],
): Float32Array {
  const { fullMarks, itemIds } = model.responses;
  return meanDraws(items, (item) => {
    const scale = (fullMarks?.[item] ?? 1) * itemIds.length;
    return posterior.ofSkills.creditDraws(item).map((credit) => scale * credit);
  });
}

/** For each draw, the mean over `items`. */
export function meanDraws(
  items: readonly number[],
  drawsOf: (item: number) => Float32Array,
): Float32Array {
  const totals = drawsOf(items[0]);
  for (const item of items.slice(1)) {
    const draws = drawsOf(item);
    for (let draw = 0; draw < totals.length; draw++) totals[draw] += draws[draw];
  }
  return totals.map((total) => total / items.length);
}

export function intervalOf(draws: Float32Array): Interval {
  const sorted = draws.toSorted();
  const tail = Math.floor(0.05 * sorted.length);
  return { estimate: mean(sorted), low: sorted[tail], high: sorted[sorted.length - 1 - tail] };
}
