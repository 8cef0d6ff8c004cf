import { sum } from "../../../../statistics/moments.ts";
import type { Weights } from "../../../../wasm/joint.ts";
import type { Population } from "../../../../wasm/parameters.ts";
import { packItems } from "../links.ts";
import type { Estimate } from "../model.ts";

/** Puts the weights in the form that both estimators share. A point has no interval. */
export function describe(
  { students, items }: Weights,
  skills: number,
  samplingWeight?: Float32Array,
): Pick<Estimate, "items" | "population" | "students"> {
  const rows = Array.from({ length: items.length / skills }, (_, item) => ({
    links: Array.from(items.subarray(item * skills, (item + 1) * skills), (difficulty, skill) => ({
      skill,
      gate: Math.min(difficulty, 1),
      difficulty,
      difficultySpread: 0,
    })).filter((link) => link.gate > 0),
    slope: 1,
    guess: 0,
    slip: 0,
  }));
  return {
    items: packItems(rows),
    population: populationOf(students, skills, samplingWeight),
    students: { estimate: students, low: students, high: students },
  };
}

/** Matches the students' means and variances, and their average correlation between skills. */
function populationOf(students: Float32Array, skills: number, weight?: Float32Array): Population {
  const count = students.length / skills;
  const totalWeight = weight ? sum(weight) : count;
  function average(value: (first: number) => number): number {
    let total = 0;
    for (let student = 0; student < count; student++) {
      total += (weight?.[student] ?? 1) * value(student * skills);
    }
    return total / totalWeight;
  }
  const mean = new Float64Array(skills).map((_, k) => average((first) => students[first + k]));
  const spread = mean.map((centre, k) =>
    Math.sqrt(Math.max(average((first) => square(students[first + k] - centre)), 0.01))
  );
  const varianceOfSum = average((first) => {
    let total = 0;
    for (let k = 0; k < skills; k++) total += (students[first + k] - mean[k]) / spread[k];
    return square(total);
  });
  const correlation = skills > 1 ? (varianceOfSum / skills - 1) / (skills - 1) : 0;
  const shared = Math.min(Math.max(correlation, 0), 0.99);
  return {
    mean: Float32Array.from(mean),
    general: Float32Array.from(spread, (value) => value * Math.sqrt(shared)),
    specific: Float32Array.from(spread, (value) => value * Math.sqrt(1 - shared)),
  };
}

const square = (value: number): number => value * value;
