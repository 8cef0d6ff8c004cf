// The priors on the items, which are themselves learned from all the items (empirical Bayes).
import { logit } from "../../wasm/exact-math.ts";
import type { ItemParameters } from "../model.ts";

export interface Priors {
  /** [skills][mean, precision] of the difficulties */
  readonly difficulty: Float32Array;
  readonly gateLogit: number;
  /** Of log slope, logit 2·guess and logit 2·slip. */
  readonly itemMeans: readonly number[];
}

export const itemPrecisions = (): number[] => [1 / (0.3) ** 2, 1 / (1) ** 2, 1 / (1) ** 2];
const USUAL_ITEM_MEANS = [0, -1.8, -2.8];

export function startingPriors(
  { skill, gate, difficulty, slope }: ItemParameters,
  skills: number,
): Priors {
  const moments = new Float64Array(4 * (skills + 1));
  skill.forEach((k, link) => {
    moments[4 * k] += gate[link];
    moments[4 * k + 1] += gate[link] * difficulty[link];
    moments[4 * k + 2] += gate[link] * (difficulty[link] * difficulty[link] + 4);
  });
  return { ...priorsFrom(moments, slope.length), itemMeans: USUAL_ITEM_MEANS };
}

/** From the sums that the kernel's item step returns, over `items` items. */
export function priorsFrom(moments: Float64Array, items: number): Priors {
  const skills = moments.length / 4 - 1;
  let [gates, total] = [1e-6, 0];
  for (let k = 0; k < skills; k++) {
    gates += moments[4 * k];
    total += moments[4 * k + 1];
  }
  const overallMean = total / gates;
  const pool = 5;
  const difficulty = new Float32Array(2 * skills);
  const squares = new Float64Array(skills);
  for (let k = 0; k < skills; k++) {
    const [weight, weighted, squared] = moments.subarray(4 * k);
    const mean = (weighted + pool * overallMean) / (weight + pool);
    difficulty[2 * k] = mean;
    squares[k] = squared - 2 * mean * weighted + mean * mean * weight;
  }
  // Two imagined difficulties, two logits out, keep a tiny test's prior from closing to a point.
  const variance = (squares.reduce((a, b) => a + b) + 2 * 4) / (gates + 2);
  const vp = 20;
  for (let k = 0; k < skills; k++) {
    difficulty[2 * k + 1] = (moments[4 * k] + vp) / (squares[k] + vp * variance);
  }
  const hp = 5;
  return {
    difficulty,
    gateLogit: logit((gates + 0.5) / (items * skills + 1)) + (0),
    itemMeans: USUAL_ITEM_MEANS.map((usual, at) =>
      at === 0 ? 0 : (moments[4 * skills + at] + hp * usual) / (items + hp)
    ),
  };
}
