import { creditAt } from "../../models/learning/sequences.ts";
import type { Sequences } from "../../models/learning/types.ts";

/**
 * Follows one student. Given each answer in turn, it returns their share right in the skill so far,
 * less the class's on the same items. That holds whether or not the items got easier.
 */
export function leadOverClass(
  log: Sequences,
  classShare: ArrayLike<number>,
): (at: number, skill: number) => number {
  const sums = new Map<number, [excess: number, tries: number]>();
  return (at, skill) => {
    const [before, tries] = sums.get(skill) ?? [0, 0];
    const excess = before + creditAt(log, at) - (classShare[log.item[at]] || 0);
    sums.set(skill, [excess, tries + 1]);
    return excess / (tries + 1);
  };
}
