// The priors on the items, which are themselves learned from all the items (empirical Bayes).
import { logit } from "../../../../wasm/exact-math.ts";
import type { Item } from "../links.ts";

export interface Priors {
  /** [skills][mean, precision] of the difficulties */
  readonly difficulty: Float32Array;
  readonly gateLogit: number;
  /** Of log slope, logit 2·guess and logit 2·slip. */
  readonly itemMeans: readonly number[];
}

/** Standard deviations, in the order of `itemMeans`. */
export const ITEM_PRIOR_SPREADS = [0.3, 1, 1];
export const ITEM_PRIOR_PRECISIONS = ITEM_PRIOR_SPREADS.map((spread) => 1 / (spread * spread));
/** A slope of 1, a guess of 0.07 and a slip of 0.03. */
const USUAL_ITEM_MEANS = [0, -1.8, -2.8];
/** A group's mean is drawn towards the wider group's by this many imagined members. */
const MEAN_POOLING = 5;
const VARIANCE_POOLING = 20;
/** Of the difficulties, before any are known. */
const USUAL_VARIANCE = 4;

/** The links' share of the sums that the kernel's item step returns, for items outside it. */
export function linkMoments(
  items: readonly Item[],
  skills: number,
  extraVariance = 0,
): Float64Array {
  const moments = new Float64Array(4 * (skills + 1));
  for (const { skill, gate, difficulty, difficultySpread } of items.flatMap((item) => item.links)) {
    const variance = difficultySpread * difficultySpread + extraVariance;
    moments[4 * skill] += gate;
    moments[4 * skill + 1] += gate * difficulty;
    moments[4 * skill + 2] += gate * (difficulty * difficulty + variance);
  }
  return moments;
}

export function startingPriors(items: readonly Item[], skills: number): Priors {
  return priorsFrom(linkMoments(items, skills, USUAL_VARIANCE), items.length, 0);
}

/** From the kernel's sums: those for links over all `items`, and those for the `learned` items. */
export function priorsFrom(moments: Float64Array, items: number, learned: number): Priors {
  const skills = moments.length / 4 - 1;
  let gates = 0, total = 0;
  for (let k = 0; k < skills; k++) {
    gates += moments[4 * k];
    total += moments[4 * k + 1];
  }
  const meanOf = (k: number): number =>
    (moments[4 * k + 1] + (MEAN_POOLING * total) / gates) / (moments[4 * k] + MEAN_POOLING);
  const scatterOf = (k: number): number =>
    Math.max(
      0,
      moments[4 * k + 2] - meanOf(k) * (2 * moments[4 * k + 1] - meanOf(k) * moments[4 * k]),
    );
  // Two imagined links keep a tiny test's prior from closing to a point.
  let variance = (2 * USUAL_VARIANCE) / (gates + 2);
  for (let k = 0; k < skills; k++) variance += scatterOf(k) / (gates + 2);

  const difficulty = new Float32Array(2 * skills);
  for (let k = 0; k < skills; k++) {
    difficulty[2 * k] = meanOf(k);
    difficulty[2 * k + 1] = (moments[4 * k] + VARIANCE_POOLING) /
      (scatterOf(k) + VARIANCE_POOLING * variance);
  }
  return {
    difficulty,
    gateLogit: logit((gates + 0.5) / (items * skills + 1)),
    // The slopes' mean stays at 1, which is what makes a logit the scale's unit.
    itemMeans: USUAL_ITEM_MEANS.map((usual, at) =>
      at === 0
        ? usual
        : (moments[4 * skills + at] + MEAN_POOLING * usual) / (learned + MEAN_POOLING)
    ),
  };
}
