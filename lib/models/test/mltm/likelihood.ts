// P(answers) = ∫ P(answers | θ) p(θ) dθ for each student, by importance sampling. θ is drawn from
// logistic distributions with the mean and covariance of the student's posterior, whose tails they
// cover, on a Latin hypercube. One skill is summed on a grid instead.
import { CholeskyDecomposition, inverse, Matrix } from "ml-matrix";
import type { AnswerRecords } from "../../../attempts/views/records.ts";
import { stepsAt } from "../../../attempts/views/steps.ts";
import { clamp } from "../../../statistics/clamp.ts";
import { grouped } from "../../../statistics/grouped.ts";
import { mean, meanProduct, sum } from "../../../statistics/moments.ts";
import { Random } from "../../../statistics/random.ts";
import type { FamilyLikelihood } from "../family.ts";
import { trainingRecords } from "../records.ts";
import { type Item, unpackItems } from "./links.ts";
import type { MltmModel, Population } from "./model.ts";
import { skillCorrelation, spreadOf } from "./population.ts";
import { mltmPosterior } from "./posterior.ts";

/** Draws × links that a model may cost, which is a few seconds, and a student's draws within that. */
const BUDGET = 4e7;
const DRAWS = { fewest: 64, most: 1024 };
/** For one skill, in standard deviations of the posterior, whose tails may be long. */
const GRID = Array.from({ length: 61 }, (_, at) => 0.4 * at - 12);
/** A logistic distribution of this scale has a variance of 1.2. */
const SCALE = 0.6;
/** A bundle's effect is summed over these, in its standard deviations. */
const EFFECTS = Array.from({ length: 17 }, (_, at) => at / 2 - 4);
const EFFECT_WEIGHTS = EFFECTS.map((z) => Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI) / 2);

interface Normal {
  readonly mean: readonly number[];
  /** The covariance's lower Cholesky factor. */
  readonly factor: Matrix;
}

export const mltmLikelihood: FamilyLikelihood<MltmModel> = (model, answers) => {
  const { population, skills, responses } = model;
  const items = unpackItems(model.steps?.items ?? model.items);
  const cost = answers.item.reduce(
    (total, item) => total + items[item].links.length * (items[item].bundle ? EFFECTS.length : 1),
    0,
  );
  const draws = clamp(Math.round(BUDGET / cost / 2), DRAWS.fewest, DRAWS.most);
  const everyone = logDensity(population);
  const byGroup = population.groups?.map(logDensity);
  const random = new Random(1);
  let [logLikelihood, variance] = [0, 0];
  for (const student of responses.studentIds.keys()) {
    const prior = byGroup?.[responses.group![student]] ?? everyone;
    const likelihood = logLikelihoodOf(items, answers, student);
    const proposal = posteriorNormal(model, student);
    const joint = (levels: Float64Array): number => likelihood(levels) + prior(levels);
    const estimates = skills.length === 1
      ? [sumOnGrid(joint, proposal)]
      : [integrate(joint, proposal, draws, random), integrate(joint, proposal, draws, random)];
    // Two independent runs give the error. The log of an estimate falls short by half its variance.
    const own = Math.tanh((estimates[0] - estimates.at(-1)!) / 2) ** 2;
    logLikelihood += logMean(estimates) + own / 2;
    variance += own;
  }
  return { logLikelihood, variance, parameters: countParameters(model, items) };
};

function sumOnGrid(logOf: (levels: Float64Array) => number, { mean, factor }: Normal): number {
  const spread = factor.get(0, 0);
  return logMean(GRID.map((z) => logOf(Float64Array.of(mean[0] + z * spread)))) +
    Math.log(GRID.length * (GRID[1] - GRID[0]) * spread);
}

/** The log of the integral of a function that is given by its log. */
function integrate(
  logOf: (levels: Float64Array) => number,
  { mean, factor }: Normal,
  draws: number,
  random: Random,
): number {
  const rows = factor.to2DArray();
  const within = (_: unknown, stratum: number): number => (stratum + random.uniform(1e-9)) / draws;
  const strata = mean.map(() => random.shuffle(Float64Array.from({ length: draws }, within)));
  const [levels, standard] = [new Float64Array(mean.length), new Float64Array(mean.length)];
  const logs = Array.from(strata[0], (_, draw) => {
    let density = 1;
    for (let skill = 0; skill < rows.length; skill++) {
      const share = strata[skill][draw];
      standard[skill] = SCALE * Math.log(share / (1 - share));
      density *= share * (1 - share) / (SCALE * rows[skill][skill]);
      levels[skill] = mean[skill];
      for (let other = 0; other <= skill; other++) {
        levels[skill] += rows[skill][other] * standard[other];
      }
    }
    return logOf(levels) - Math.log(density);
  });
  return logMean(logs);
}

function logMean(logs: readonly number[]): number {
  const most = Math.max(...logs);
  return most + Math.log(mean(logs.map((log) => Math.exp(log - most))));
}

/** Given the levels, bundles are independent, so each is a sum over its own effect. */
function logLikelihoodOf(
  items: readonly Item[],
  { firstResponse, item, correct }: AnswerRecords,
  student: number,
): (levels: Float64Array) => number {
  const first = firstResponse[student];
  const own = Array.from({ length: firstResponse[student + 1] - first }, (_, at) => first + at);
  const parts = [...grouped(own, (at) => items[item[at]].bundle?.id).values()];
  const logOf = (part: readonly number[], levels: Float64Array, effect: number): number => {
    let [product, total] = [1, 0];
    for (const at of part) {
      const { links, slope, guess, slip } = items[item[at]];
      let able = 1;
      for (const { skill, gate, difficulty } of links) {
        able *= 1 - gate / (1 + Math.exp(slope * (levels[skill] + effect - difficulty)));
      }
      const chance = guess + (1 - guess - slip) * able;
      product *= Math.max(correct[at] ? chance : 1 - chance, 1e-30);
      if (product < 1e-200) [product, total] = [1, total + Math.log(product)];
    }
    return total + Math.log(product);
  };
  return (levels) =>
    sum(parts.map((part) => {
      const { bundle } = items[item[part[0]]];
      if (!bundle) return logOf(part, levels, 0);
      return logMean(EFFECTS.map((z, at) =>
        logOf(part, levels, z * bundle.spread) + Math.log(EFFECTS.length * EFFECT_WEIGHTS[at])
      ));
    }));
}

function logDensity(population: Population): (levels: Float64Array) => number {
  const { mean, factor } = normalOf(
    [...population.mean],
    (a, b) =>
      spreadOf(population, a) * spreadOf(population, b) *
      (a === b ? 1 : skillCorrelation(population, a, b)),
  );
  const whitening = inverse(factor).to2DArray();
  const constant = -sum(factor.diag().map((own) => Math.log(own * Math.sqrt(2 * Math.PI))));
  return (levels) => {
    let total = constant;
    for (let skill = 0; skill < mean.length; skill++) {
      let z = 0;
      for (let other = 0; other <= skill; other++) {
        z += whitening[skill][other] * (levels[other] - mean[other]);
      }
      total -= z * z / 2;
    }
    return total;
  };
}

function posteriorNormal(model: MltmModel, student: number): Normal {
  const posterior = mltmPosterior(model).draw(trainingRecords(model), student);
  const draws = model.skills.map((_, skill) => posterior.skillDraws(skill));
  const means = draws.map(mean);
  return normalOf(means, (a, b) => meanProduct(draws[a], draws[b]) - means[a] * means[b]);
}

function normalOf(mean: readonly number[], covariance: (a: number, b: number) => number): Normal {
  const matrix = Matrix.eye(mean.length).mul(1e-6);
  for (const a of mean.keys()) {
    for (let b = 0; b <= a; b++) {
      const value = matrix.get(a, b) + covariance(a, b);
      matrix.set(a, b, value).set(b, a, value);
    }
  }
  return { mean, factor: new CholeskyDecomposition(matrix).lowerTriangularMatrix };
}

/**
 * A skill's mean is absorbed by its difficulties. Free slopes absorb one spread in each set of
 * skills that items join. Anchored items are not free, and they settle both.
 */
function countParameters(model: MltmModel, items: readonly Item[]): number {
  const { length: skills } = model.skills;
  const fixed = new Set(model.anchor?.fixedItems.flatMap((item) => stepsAt(model.steps, item)));
  const free = items.filter((_, at) => !fixed.has(at));
  const isPure = free.every(({ slope }) => slope === 1);
  const links = free.flatMap(({ links }) => links);
  const ofItems = links.length + links.filter(({ gate }) => gate < 1).length +
    (isPure ? 0 : 3 * free.length);
  const setOf = [...model.skills.keys()];
  for (const { links } of items) {
    const joined = links.map(({ skill }) => setOf[skill]);
    setOf.forEach((set, skill) => joined.includes(set) && (setOf[skill] = joined[0]));
  }
  const ofScale = fixed.size > 0 ? 2 * skills : skills - (isPure ? 0 : new Set(setOf).size);
  const ofGroups = 2 * skills * Math.max(0, (model.population.groups?.length ?? 0) - 1);
  const bundles = new Set(items.flatMap(({ bundle }) => bundle?.id ?? []));
  return ofItems + ofScale + skills * (skills - 1) / 2 + ofGroups + bundles.size;
}
