// Partial credit as right and wrong answers (Tutz, 1990). A mark is a run of steps: those up to it
// were passed, the next was failed, and the rest were not reached.
import { mean, sum } from "../../statistics/moments.ts";
import type { Attempts } from "../types.ts";
import { groupBy, pickAttempts, sortResponses } from "./records.ts";

/** An item with more different marks than this has them put into bands of about equal size. */
export const MOST_STEPS = 10;
/** A share of the marks is held in single precision, and may have been rounded in its file. */
const SAME_CREDIT = 1e-4;

/** Item i has the steps from `firstStep[i]` up to `firstStep[i + 1]`. Its last is full marks. */
export interface ScoreCategories {
  /** items + 1 */
  readonly firstStep: Uint32Array;
  /** steps: the least share of the item's marks that passes it */
  readonly threshold: Float32Array;
  /** steps: the mean share earned by those who got this far and no further */
  readonly earned: Float32Array;
}

export type ItemCategories = readonly { threshold: number; earned: number }[];

/** Answers in which each step is an item. */
export interface StepResponses extends Attempts {
  /** For each item, the first step of its question. Without partial credit, it is absent. */
  readonly leadStep?: Uint32Array;
}

export const RIGHT_OR_WRONG: ItemCategories = [{ threshold: 1, earned: 1 }];

/** A step for each mark that somebody earned. `given` has the categories that are settled already. */
export function categoriesFor(
  { itemIds, item, credit }: Attempts,
  given: (item: number) => ItemCategories | undefined,
): ScoreCategories {
  const { starts, positions } = groupBy(item, itemIds.length);
  return packCategories(itemIds.map((_, at) => {
    const own = credit ? positions.subarray(starts[at], starts[at + 1]) : [];
    return given(at) ?? categoriesFrom(Float32Array.from(own, (answer) => credit![answer]));
  }));
}

function categoriesFrom(credits: Float32Array): ItemCategories {
  const partial = credits.filter((credit) => credit > 0 && !passes(credit, 1)).sort();
  const distinct = (values: Iterable<number>): number[] =>
    [...new Set(values)].filter((value, at, all) => at === 0 || !passes(all[at - 1], value));
  let thresholds = distinct(partial);
  if (thresholds.length >= MOST_STEPS) {
    const gap = partial.length / (MOST_STEPS - 1);
    thresholds = distinct(
      Array.from({ length: MOST_STEPS - 1 }, (_, at) => partial[Math.floor(at * gap)]),
    );
  }
  const steps = thresholds.map((threshold, at) => {
    const next = thresholds[at + 1] ?? 1;
    const band = partial.filter((credit) => passes(credit, threshold) && !passes(credit, next));
    return { threshold, earned: mean(band) };
  });
  return [...steps, ...RIGHT_OR_WRONG];
}

export function passes(credit: number, threshold: number): boolean {
  return credit >= threshold - SAME_CREDIT;
}

export function packCategories(categories: readonly ItemCategories[]): ScoreCategories {
  const firstStep = new Uint32Array(categories.length + 1);
  categories.forEach(({ length }, item) => firstStep[item + 1] = firstStep[item] + length);
  const steps = categories.flat();
  return {
    firstStep,
    threshold: Float32Array.from(steps, ({ threshold }) => threshold),
    earned: Float32Array.from(steps, ({ earned }) => earned),
  };
}

export function categoriesAt(
  categories: ScoreCategories | undefined,
  item: number,
): ItemCategories {
  if (!categories) return RIGHT_OR_WRONG;
  return stepsAt(categories, item)
    .map((step) => ({ threshold: categories.threshold[step], earned: categories.earned[step] }));
}

/** The positions of an item's steps. Without categories, an item is its own step. */
export function stepsAt(
  categories: Pick<ScoreCategories, "firstStep"> | undefined,
  item: number,
): number[] {
  if (!categories) return [item];
  const { [item]: first, [item + 1]: end } = categories.firstStep;
  return Array.from({ length: end - first }, (_, at) => first + at);
}

/** The expected share of an item's marks: Σ_j P(steps up to j passed) · what step j adds. */
export function expectedCredit(ownCategories: ItemCategories, reaches: readonly number[]): number {
  return sum(
    ownCategories.map(({ earned }, step) =>
      reaches[step] * (earned - (ownCategories[step - 1]?.earned ?? 0))
    ),
  );
}

/** How many of an item's steps a share of its marks passes. */
export function stepsPassed(
  { firstStep, threshold }: ScoreCategories,
  item: number,
  credit: number,
): number {
  let step = firstStep[item];
  while (step < firstStep[item + 1] && passes(credit, threshold[step])) step++;
  return step - firstStep[item];
}

/** An id for each step. The first keeps its item's, and the others cannot clash with a file's. */
export function stepIds(itemIds: readonly string[], categories?: ScoreCategories): string[] {
  return itemIds.flatMap((id, item) =>
    stepsAt(categories, item).map((_, at) => at === 0 ? id : `${id}\0step ${at + 1}`)
  );
}

/** The steps that some answers reached: for each, its answer's position, the step and its outcome. */
export function stepsReached(
  { item, correct, credit }: Pick<Attempts, "item" | "correct" | "credit">,
  categories: ScoreCategories,
): { answer: Uint32Array; item: Uint32Array; correct: Uint8Array } {
  const { firstStep } = categories;
  const passed = correct.map((right, at) =>
    stepsPassed(categories, item[at], credit?.[at] ?? right)
  );
  const reached = passed.map((count, at) =>
    Math.min(count + 1, firstStep[item[at] + 1] - firstStep[item[at]])
  );
  const total = reached.reduce((sum, count) => sum + count, 0);
  const steps = {
    answer: new Uint32Array(total),
    item: new Uint32Array(total),
    correct: new Uint8Array(total),
  };
  for (let at = 0, to = 0; at < item.length; at++) {
    for (let step = 0; step < reached[at]; step++, to++) {
      steps.answer[to] = at;
      steps.item[to] = firstStep[item[at]] + step;
      steps.correct[to] = Number(step < passed[at]);
    }
  }
  return steps;
}

export function asSteps(attempts: Attempts, categories: ScoreCategories): StepResponses {
  const { credit: _, fullMarks: _marks, option: _option, options: _options, ...kept } = attempts;
  const { answer, item, correct } = stepsReached(attempts, categories);
  const itemIds = stepIds(attempts.itemIds, categories);
  const leadStep = Uint32Array.from(
    attempts.itemIds.flatMap((_, at) => stepsAt(categories, at).fill(categories.firstStep[at])),
  );
  return { ...sortResponses({ ...pickAttempts(kept, answer), itemIds, item, correct }), leadStep };
}
