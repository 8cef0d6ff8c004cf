// Made-up learners, for the demo class and for checking profiles against a known truth.
import type { QMatrix } from "../attempts/types.ts";
import type { Random } from "../statistics/random.ts";

export interface SimulatedExercise {
  readonly links: readonly { skill: number; difficulty: number }[];
  readonly slope: number;
  readonly guess: number;
  readonly slip: number;
}

/** Exercises that differ from the priors, and from each other, as real ones will. */
export function simulateExercises(random: Random, { needs }: QMatrix): SimulatedExercise[] {
  return needs.map((skills) => ({
    links: skills.map((skill) => ({ skill, difficulty: random.uniform(-1.2, 1.2) })),
    slope: random.uniform(0.7, 1.4),
    guess: random.uniform(0, 0.12),
    slip: random.uniform(0.02, 0.08),
  }));
}

/** A level at which a skill's exercises go right about 85% of the time. */
export function strongLevel(random: Random): number {
  return random.uniform(1.5, 3.5);
}

/** A level at which they go right about 25% of the time. */
export function weakLevel(random: Random): number {
  return random.uniform(-2.2, -0.8);
}

export function trueChance(
  items: readonly SimulatedExercise[],
  levels: readonly number[],
  item: number,
): number {
  const { links, slope, guess, slip } = items[item];
  const able = links.reduce(
    (product, { skill, difficulty }) =>
      product / (1 + Math.exp(slope * (difficulty - levels[skill]))),
    1,
  );
  return guess + (1 - guess - slip) * able;
}
