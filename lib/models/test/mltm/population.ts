import { covarianceOf, type Population } from "../../../wasm/parameters.ts";
import type { Link } from "./links.ts";

/** The standard deviation of a skill among students. */
export function spreadOf(population: Population, skill: number): number {
  return Math.sqrt(covarianceOf(population, skill, skill));
}

export function skillCorrelation(population: Population, first: number, second: number): number {
  const scale = spreadOf(population, first) * spreadOf(population, second);
  return covarianceOf(population, first, second) / (scale || 1);
}

/** The share of students whom a link stops, by summing over the normal curve. */
export function shareStopped(population: Population, link: Link, slope: number): number {
  let [stopped, total] = [0, 0];
  for (let z = -5; z <= 5; z += 0.25) {
    const level = population.mean[link.skill] + z * spreadOf(population, link.skill);
    const density = Math.exp((-z * z) / 2);
    stopped += (density * link.gate) / (1 + Math.exp(slope * (level - link.difficulty)));
    total += density;
  }
  return stopped / total;
}
