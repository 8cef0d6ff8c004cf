import { log } from "../wasm/exact-math.ts";

/** No prediction is surer than this, so that one miss cannot make the loss infinite. */
export const SMALLEST_CHANCE = 1e-6;

export function clampChance(chance: number): number {
  return Math.min(Math.max(chance, SMALLEST_CHANCE), 1 - SMALLEST_CHANCE);
}

/** The negative logarithm of the chance given to what happened. A part of the marks is some of each outcome. */
export function surprise(probability: number, correct: number): number {
  if (correct > 0 && correct < 1) {
    return correct * surprise(probability, 1) + (1 - correct) * surprise(probability, 0);
  }
  return -log(clampChance(correct ? probability : 1 - probability));
}

/** The mean `surprise`. Lower is better; a coin toss scores 0.693. */
export function logLoss(
  probabilities: ArrayLike<number>,
  correct: ArrayLike<number>,
  weight?: ArrayLike<number>,
): number {
  let total = 0;
  let totalWeight = 0;
  for (let at = 0; at < correct.length; at++) {
    const share = weight ? weight[at] : 1;
    total += share * surprise(probabilities[at], correct[at]);
    totalWeight += share;
  }
  return total / totalWeight;
}

/** The share of answers on the likelier side of one half. */
export function accuracy(probabilities: ArrayLike<number>, correct: ArrayLike<number>): number {
  let hits = 0;
  for (let at = 0; at < correct.length; at++) {
    hits += Number(Number(probabilities[at] >= 0.5) === Math.round(correct[at]));
  }
  return hits / correct.length;
}

/**
 * The chance that a right answer got a higher probability than a wrong one, with ties as halves.
 * It is NaN unless there are both.
 */
export function auc(probabilities: ArrayLike<number>, correct: ArrayLike<number>): number {
  const all = Float64Array.from(probabilities);
  const right = all.filter((_, at) => correct[at] === 1).sort();
  const wrong = all.filter((_, at) => correct[at] === 0).sort();
  let wins = 0;
  let below = 0;
  let notAbove = 0;
  for (const probability of right) {
    while (below < wrong.length && wrong[below] < probability) below++;
    while (notAbove < wrong.length && wrong[notAbove] <= probability) notAbove++;
    wins += (below + notAbove) / 2;
  }
  return wins / (right.length * wrong.length);
}
