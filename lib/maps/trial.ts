// Two maps' losses on the same answers, summed as the rule for "is it better" takes them.
import { clearlyBeats, pairedDifference } from "../models/held-out/compare.ts";
import type { LossGain } from "../models/map-record.ts";
import type { JudgedAnswers } from "../models/model.ts";
import { sum } from "../statistics/moments.ts";

const CLUSTERS = 128;

/** The summed losses of the answers at `positions`, in clusters of students. */
export function inLots(
  student: Uint32Array,
  losses: ArrayLike<number>,
  positions: Iterable<number> = student.keys(),
): JudgedAnswers {
  const [weights, sums] = [0, 1].map((): number[] => Array(CLUSTERS).fill(0));
  for (const at of positions) {
    weights[student[at] % CLUSTERS]++;
    sums[student[at] % CLUSTERS] += losses[at];
  }
  return { answers: 0, weights, losses: sums };
}

export function lossGain(before: JudgedAnswers, after: JudgedAnswers): LossGain {
  const { difference, standardError } = pairedDifference(before, after);
  return {
    answers: Math.round(sum(after.weights)),
    gain: difference || 0,
    error: standardError || 0,
    isClear: clearlyBeats(after, before),
  };
}

/** In nats. */
export function totalOf({ answers, gain }: LossGain): number {
  return answers * gain;
}

export function meanLoss({ weights, losses }: JudgedAnswers): number {
  return sum(losses) / sum(weights);
}

/** In nats. Two skills that nearly everyone gets right can merge for a steady gain of next to nothing. */
const LEAST_GAIN = 3;

export function isWorthwhile(evidence: LossGain): boolean {
  return evidence.isClear && totalOf(evidence) >= LEAST_GAIN;
}
