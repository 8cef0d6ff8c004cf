// Made-up data that the benchmarks share.
import { CholeskyDecomposition } from "ml-matrix";
import type { QMatrix, Responses } from "../lib/mod.ts";
import { Random } from "../lib/statistics/random.ts";

export interface Simulated {
  readonly responses: Responses;
  /** The skills that each item needs. */
  readonly needs: number[][];
}

const sigmoid = (x: number): number => 1 / (1 + Math.exp(-x));

/** By Box and Muller's method. */
export function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random.uniform())) * Math.cos(random.uniform(0, 2 * Math.PI));
}

/** Each student answers `each` items at random. `chancesOf` draws a new student. */
function answer(
  { students, items, each }: Record<"students" | "items" | "each", number>,
  random: Random,
  chancesOf: () => (item: number) => number,
): Responses {
  const student = new Uint32Array(students * each).map((_, at) => Math.floor(at / each));
  const item = new Uint32Array(student.length);
  const correct = new Uint8Array(student.length);
  const pool = Uint32Array.from({ length: items }, (_, at) => at);
  for (let first = 0; first < student.length; first += each) {
    const chance = chancesOf();
    item.set(random.shuffle(pool).slice(0, each).sort(), first);
    for (let at = first; at < first + each; at++) {
      correct[at] = Number(random.uniform() < chance(item[at]));
    }
  }
  const ids = (prefix: string, length: number): string[] =>
    Array.from({ length }, (_, at) => `${prefix}${at + 1}`);
  return { studentIds: ids("s", students), itemIds: ids("i", items), student, item, correct };
}

/** A 2PL with N(0, 1) levels and difficulties, and log slopes of SD 0.3. */
export function twoParameterTest(seed = 1, students = 20_000, items = 50): Responses {
  const random = new Random(seed, 2 ** 30);
  const difficulty = Array.from({ length: items }, () => normal(random));
  const slope = difficulty.map(() => Math.exp(0.3 * normal(random)));
  return answer({ students, items, each: items }, random, () => {
    const level = normal(random);
    return (item) => sigmoid(slope[item] * (level - difficulty[item]));
  });
}

/**
 * 4,000 students each answer 250 of 4,000 items, with θ = 1.5 · (0.6 g + 0.8 z) on 16 skills. An item
 * needs one skill, with β ~ N(−0.7, 1), and 40% need a second, with β ~ N(−1.2, 1).
 */
export function sparseLog(
  seed = 1,
  { students = 4000, items = 4000, each = 250, skills = 16 } = {},
): Simulated {
  const random = new Random(seed, 2 ** 30);
  const all = Array.from({ length: skills }, (_, skill) => skill);
  const needs = Array.from(
    { length: items },
    () => random.shuffle(all).slice(0, random.uniform() < 0.4 ? 2 : 1),
  );
  const difficulty = needs.map((needed) =>
    needed.map((_, at) => (at === 0 ? -0.7 : -1.2) + normal(random))
  );
  const responses = answer({ students, items, each }, random, () => {
    const general = normal(random);
    const levels = all.map(() => 1.5 * (0.6 * general + 0.8 * normal(random)));
    return (item) =>
      needs[item].reduce((so, k, at) => so * sigmoid(levels[k] - difficulty[item][at]), 1);
  });
  return { responses, needs };
}

/**
 * A 2PL with slopes from 1 to 2, whose items come in passages of five. A passage's effect has `share`
 * of the skill's spread.
 */
export function passageTest(
  seed = 1,
  { students = 2000, items = 30, share = 0.9 } = {},
): { responses: Responses; levels: number[] } {
  const random = new Random(seed, 2 ** 30);
  const difficulty = Array.from({ length: items }, () => 0.8 * normal(random));
  const slope = difficulty.map(() => random.uniform(1, 2));
  const levels: number[] = [];
  const responses = answer({ students, items, each: items }, random, () => {
    const level = levels[levels.length] = normal(random);
    const effects = Array.from({ length: items / 5 }, () => share * normal(random));
    return (item) =>
      sigmoid(slope[item] * (level + effects[Math.floor(item / 5)] - difficulty[item]));
  });
  return { responses, levels };
}

/** A 2PL in which each skill has `each` items of its own, and the skills have these correlations. */
export function correlatedTest(
  seed: number,
  correlations: number[][],
  { students = 2000, each = 10 } = {},
): { responses: Responses; q: QMatrix } {
  const random = new Random(seed, 2 ** 30);
  const items = each * correlations.length;
  const root = new CholeskyDecomposition(correlations).lowerTriangularMatrix.to2DArray();
  const difficulty = Array.from({ length: items }, () => 0.8 * normal(random));
  const slope = difficulty.map(() => random.uniform(1, 2));
  const needs = difficulty.map((_, item) => [Math.floor(item / each)]);
  const responses = answer({ students, items, each: items }, random, () => {
    const noise = root.map(() => normal(random));
    const levels = root.map((row) =>
      row.reduce((sum, loading, at) => sum + loading * noise[at], 0)
    );
    return (item) => sigmoid(slope[item] * (levels[needs[item][0]] - difficulty[item]));
  });
  const skills = root.map((_, skill) => `skill${skill + 1}`);
  return { responses, q: { itemIds: responses.itemIds, skills, needs } };
}

/** Makes a `share` of the students stop at a random one of the last `reach` items. */
export function timed(responses: Responses, share: number, reach: number, seed = 1): Responses {
  const random = new Random(seed, 2 ** 30 + 1);
  const { length } = responses.itemIds;
  const stops = responses.studentIds.map(() =>
    random.uniform() < share ? length - 1 - random.below(reach) : length
  );
  const { student, item, correct } = responses;
  return {
    ...responses,
    correct: correct.map((own, at) => item[at] < stops[student[at]] ? own : 0),
  };
}
