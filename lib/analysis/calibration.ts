import { wilson } from "../statistics/intervals.ts";

/** Answers that had about the same chance, given the student's other answers. */
export interface CalibrationBin {
  readonly answers: number;
  readonly expected: number;
  readonly observed: number;
  /** Wilson's 90% interval for `observed`. */
  readonly low: number;
  readonly high: number;
}

const BINS = 10;

export function calibration(
  { chance, correct }: Record<"chance" | "correct", ArrayLike<number>>,
): CalibrationBin[] {
  const bins = Array.from({ length: BINS }, () => ({ answers: 0, chances: 0, right: 0 }));
  for (let at = 0; at < chance.length; at++) {
    const bin = bins[Math.min(BINS - 1, Math.floor(chance[at] * BINS))];
    bin.answers++;
    bin.chances += chance[at];
    bin.right += correct[at];
  }
  return bins.filter(({ answers }) => answers > 0).map(({ answers, chances, right }) => {
    const observed = right / answers;
    return { answers, expected: chances / answers, observed, ...wilson(observed, answers) };
  });
}
