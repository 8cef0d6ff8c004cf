// The Mantel–Haenszel comparison of two groups on one item, among students with the same score.
import { Z_90 } from "../../statistics/intervals.ts";
import { sum } from "../../statistics/moments.ts";
import { chiSquareTail } from "../diagnostics/significance.ts";

/** Students with one score: how many of each group passed 0, 1, … of the item's steps. */
export type Stratum = readonly [reference: Float64Array, focal: Float64Array];

export interface Contrast {
  /** Below 0, the item is harder for the focal group. One logit is 2.35. */
  readonly delta: number;
  readonly error: number;
  /** Two-sided, against no difference. */
  readonly p: number;
  /** With partial credit, the standardised mean difference. Below 0, the item is harder too. */
  readonly smd?: number;
}

export interface MatchedAnswer {
  readonly stratum: number;
  /** 0 for the reference group, and 1 for the focal. */
  readonly side: number;
  readonly mark: number;
  readonly weight: number;
}

const DELTAS_A_LOGIT = 2.35;

/**
 * Δ = −2.35 ln(Σ ad/n ÷ Σ bc/n) (Holland and Thayer, 1988), with the variance of Robins, Breslow and
 * Greenland (1986). With partial credit each step makes a table (Liu and Agresti, 1996), and the
 * variance is scaled by how far a stratum's tables repeat each other. The test is Mantel's (1963),
 * corrected for continuity. It is undefined where no stratum has both groups and both outcomes.
 */
export function mantelHaenszel(strata: Iterable<Stratum>): Contrast | undefined {
  const tables: (readonly [a: number, b: number, c: number, d: number])[] = [];
  let [excess, variance, stepVariances] = [0, 0, 0];
  for (const [reference, focal] of strata) {
    const [references, focals] = [sum(reference), sum(focal)];
    const n = references + focals;
    if (references === 0 || focals === 0 || n <= 1) continue;
    const scale = (references * focals) / (n - 1);
    let [a, c, mean, square] = [0, 0, 0, 0];
    for (let step = reference.length - 1; step > 0; step--) {
      a += reference[step];
      c += focal[step];
      tables.push([a, references - a, c, focals - c]);
      const passed = (a + c) / n;
      excess += a - references * passed;
      stepVariances += scale * passed * (1 - passed);
      mean += passed;
      square += (2 * step - 1) * passed;
    }
    variance += scale * (square - mean * mean);
  }
  if (variance < 1e-9) return undefined;
  // Where one group never does better, the odds are infinite. Half a student a cell bounds them.
  const isOneSided = tables.every(([a, , , d]) => a * d < 1e-9) ||
    tables.every(([, b, c]) => b * c < 1e-9);
  if (isOneSided) tables.push([0.5, 0.5, 0.5, 0.5]);

  let [r, s, pr, qs, mixed] = [0, 0, 0, 0, 0];
  for (const [a, b, c, d] of tables) {
    const n = a + b + c + d;
    const [alike, unlike, ad, bc] = [(a + d) / n, (b + c) / n, (a * d) / n, (b * c) / n];
    r += ad;
    s += bc;
    pr += alike * ad;
    qs += unlike * bc;
    mixed += alike * bc + unlike * ad;
  }
  const logVariance = (pr / (r * r) + mixed / (r * s) + qs / (s * s)) / 2;
  return {
    delta: -DELTAS_A_LOGIT * Math.log(r / s),
    error: DELTAS_A_LOGIT * Math.sqrt((logVariance * variance) / stepVariances),
    p: chiSquareTail(Math.max(0, Math.abs(excess) - 0.5) ** 2 / variance, 1),
  };
}

/**
 * SMD = Σ_k f_k (focal mean_k − reference mean_k) / Σ_k f_k, over the strata k that have both
 * groups, where f_k is the focal group's weight (Dorans and Schmitt, 1991). It is given in standard
 * deviations of the item's marks, over both groups.
 */
export function standardisedMeanDifference(answers: readonly MatchedAnswer[]): number {
  const strata = new Map<number, { weights: number[]; marks: number[] }>();
  let [total, first, second] = [0, 0, 0];
  for (const { stratum, side, mark, weight } of answers) {
    if (!strata.has(stratum)) strata.set(stratum, { weights: [0, 0], marks: [0, 0] });
    strata.get(stratum)!.weights[side] += weight;
    strata.get(stratum)!.marks[side] += weight * mark;
    total += weight;
    first += weight * mark;
    second += weight * mark * mark;
  }
  const shared = [...strata.values()].filter(({ weights }) => weights[0] > 0 && weights[1] > 0);
  const gap = sum(
    shared.map(({ weights, marks }) => marks[1] - weights[1] * marks[0] / weights[0]),
  );
  const deviation = Math.sqrt(second / total - (first / total) ** 2);
  return gap / sum(shared.map(({ weights }) => weights[1])) / deviation;
}

/**
 * ETS's classes, for a difference that is surely not 0. Right or wrong (Zieky, 1993): B from a Δ of
 * 1, and C from 1.5 if surely past 1. Partial credit: B past an SMD of 0.17, and C past 0.25.
 */
export function etsClass({ delta, error, p, smd }: Contrast): "A" | "B" | "C" {
  if (p >= 0.05) return "A";
  const size = Math.abs(smd ?? delta);
  if (smd !== undefined) return size > 0.25 ? "C" : size > 0.17 ? "B" : "A";
  return size >= 1.5 && size - Z_90 * error > 1 ? "C" : size >= 1 ? "B" : "A";
}
