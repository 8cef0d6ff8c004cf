// The log loss of the exact mark. The model gives the chance of a band of marks, between one step
// and the next, and the marks that it was fitted on say how that chance is shared within the band.
import type { Attempts } from "../../attempts/types.ts";
import { type ScoreCategories, stepsPassed } from "../../attempts/views/steps.ts";
import { surprise } from "../metrics.ts";
import type { TestModel } from "../model.ts";
import { byStudent } from "../predict.ts";
import { stepChances } from "./families.ts";

/** In each band, the marks that nobody earned count as this many answers. */
const UNSEEN_MARKS = 0.5;
/** Stands for an unknown item, whose one band holds all the marks of all items. */
const ANY_ITEM = -1;

export function markLogLoss(model: TestModel, steps: ScoreCategories, attempts: Attempts): number {
  const shareOfBand = sharesWithinBands(model.responses, steps);
  const creditAt = (at: number): number => attempts.credit?.[at] ?? attempts.correct[at];
  let total = 0;
  for (const { student, items, known, unknown } of byStudent(model, attempts)) {
    stepChances(model, student, items).forEach((chances, place) => {
      const [item, credit] = [items[place], creditAt(known[place])];
      const passed = stepsPassed(steps, item, credit);
      const band = (chances[passed - 1] ?? 1) - (chances[passed] ?? 0);
      total += surprise(band * shareOfBand(item, credit), 1);
    });
    for (const at of unknown) total += surprise(shareOfBand(ANY_ITEM, creditAt(at)), 1);
  }
  return total / attempts.correct.length;
}

function sharesWithinBands(
  fitted: Attempts,
  steps: ScoreCategories,
): (item: number, credit: number) => number {
  const keysOf = (item: number, credit: number): [band: string, mark: string] => [
    `${item} band ${item === ANY_ITEM ? 0 : stepsPassed(steps, item, credit)}`,
    `${item} mark ${credit.toFixed(4)}`,
  ];
  const counts = new Map<string, number>();
  fitted.item.forEach((item, at) => {
    const credit = fitted.credit?.[at] ?? fitted.correct[at];
    for (const key of [...keysOf(item, credit), ...keysOf(ANY_ITEM, credit)]) {
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  });
  return (item, credit) => {
    // Full marks are a band of their own.
    if (item !== ANY_ITEM && credit === 1) return 1;
    const [band, mark] = keysOf(item, credit).map((key) => counts.get(key));
    return (mark ?? UNSEEN_MARKS) / ((band ?? 0) + UNSEEN_MARKS);
  };
}
