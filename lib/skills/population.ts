import type { Population } from "./model.ts";

/** The standard deviation of a skill among students. */
export function spreadOf({ general, specific }: Population, skill: number): number {
  return Math.hypot(general[skill], specific[skill]);
}

/** How many standard deviations a level lies above the average student's. */
export function standing(population: Population, skill: number, level: number): number {
  return (level - population.mean[skill]) / (spreadOf(population, skill) || 1);
}

export function skillCorrelation(population: Population, first: number, second: number): number {
  const scale = spreadOf(population, first) * spreadOf(population, second);
  return (population.general[first] * population.general[second]) / (scale || 1);
}
