import type { Losses } from "./geometry.ts";

/** Counts of true and false positives and negatives. */
export interface Confusion {
  readonly tp: number;
  readonly fp: number;
  readonly fn: number;
  readonly tn: number;
}

/** Rates a set of decisions; higher is better. */
export type Merit = (confusion: Confusion) => number;

export const ZERO_ONE_LOSSES: Losses = { falsePositive: 1, falseNegative: 1 };

/** Compares `chosen(at)` with each true label, which is 1 for the class and 0 otherwise. */
export function countConfusion(
  positive: ArrayLike<number>,
  chosen: (at: number) => boolean,
): Confusion {
  const counts = { tp: 0, fp: 0, fn: 0, tn: 0 };
  for (let at = 0; at < positive.length; at++) {
    if (chosen(at)) positive[at] ? counts.tp++ : counts.fp++;
    else positive[at] ? counts.fn++ : counts.tn++;
  }
  return counts;
}

export function sumConfusions(confusions: readonly Confusion[]): Confusion {
  const sum = (cell: keyof Confusion): number =>
    confusions.reduce((total, confusion) => total + confusion[cell], 0);
  return { tp: sum("tp"), fp: sum("fp"), fn: sum("fn"), tn: sum("tn") };
}

export function precision({ tp, fp }: Confusion): number {
  return share(tp, tp + fp);
}

export function recall({ tp, fn }: Confusion): number {
  return share(tp, tp + fn);
}

export function f1({ tp, fp, fn }: Confusion): number {
  return share(2 * tp, 2 * tp + fp + fn);
}

export function accuracy({ tp, fp, fn, tn }: Confusion): number {
  return share(tp + tn, tp + fp + fn + tn);
}

/** The mean loss of one decision. */
export function expectedCost({ tp, fp, fn, tn }: Confusion, losses: Losses): number {
  const { truePositive = 0, trueNegative = 0, choosePositive = 0, chooseNegative = 0 } = losses;
  const ofPositives = tp * truePositive + fp * losses.falsePositive + (tp + fp) * choosePositive;
  const ofNegatives = tn * trueNegative + fn * losses.falseNegative + (tn + fn) * chooseNegative;
  return share(ofPositives + ofNegatives, tp + fp + fn + tn);
}

/** A share of nothing counts as 0, as in scikit-learn. */
function share(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}
