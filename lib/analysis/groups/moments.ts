// A group's true mean and variance, free of the pull of its population's prior.
import { partOfRecord } from "../../attempts/views/records.ts";
import { samplerOf, trainingRecords } from "../../models/test/mltm/posterior.ts";
import type { SkillModel } from "../../models/model.ts";
import { spreadOf } from "../../models/parameters/population.ts";
import { Z_90 } from "../../statistics/intervals.ts";
import { mean, meanProduct, sum } from "../../statistics/moments.ts";
import { effectiveCount, weightedMean } from "../../statistics/weighted.ts";
import { firstAttempts, samplingWeightOf } from "../diagnostics/scoresheet.ts";
import type { Shares } from "../scores/shares.ts";

export interface Moments {
  readonly mean: number;
  /** Of the mean. */
  readonly error: number;
  readonly variance: number;
  readonly count: number;
}

/** One student's posterior, and a value whose mean over the group has no pull towards the prior. */
interface Posterior {
  readonly mean: number;
  readonly variance: number;
  readonly unbiased?: number;
}

const FEWEST_STUDENTS = 5;
/** Where the answers reveal less of a skill than this, a mean would be the prior's. */
const LEAST_RELIABILITY = 0.1;

/**
 * Of the share of the marks on the items that are not left out, and then of each skill's level.
 *
 * A posterior mean m is drawn towards its prior's μ₀ by the reliability ρ = 1 − Var(θ | answers) / σ₀²,
 * so μ₀ + (m − μ₀) / ρ has the group's most likely mean. The expected share is mended by its own
 * residual instead, which on a whole test leaves the observed share, whatever the skills.
 */
export function groupMoments(
  model: SkillModel,
  shares: Shares,
  students: readonly number[],
  leftOut: ReadonlySet<number>,
): (Moments | null)[] {
  const { responses, population, skills } = model;
  const [sampler, records] = [samplerOf(model), trainingRecords(model)];
  const kept = shares.test.filter((item) => !leftOut.has(item));
  const isKept = (at: number): boolean => !leftOut.has(records.item[at]);
  const worth = (at: number): number => responses.fullMarks?.[records.item[at]] ?? 1;
  const measured = students.filter((student) => firstAttempts(model, student).some(isKept));

  const posteriors = measured.map((student): Posterior[] => {
    sampler.draw(partOfRecord(records, student, isKept), 0);
    const moments = sampler.moments();
    const draws = shares.adopt(student).draws(kept);
    const answers = firstAttempts(model, student).filter(isKept);
    const earned = sum(answers.map((at) => worth(at) * (records.credit ?? records.correct)[at]));
    const expected = mean(shares.draws(answers.map((at) => records.item[at])));
    const share = mean(draws);
    const unbiased = share + earned / sum(answers.map(worth)) - expected;
    return [
      { mean: share, variance: meanProduct(draws, draws) - share * share, unbiased },
      ...skills.map((_, k) => ({ mean: moments[4 * k], variance: moments[4 * k + 1] })),
    ];
  });

  const weight = measured.map((student) => samplingWeightOf(responses, student));
  const count = effectiveCount(weight.keys(), weight);
  const prior = population.groups?.[responses.group![measured[0]]] ?? population;
  return [null, ...skills.keys()].map((skill, scale) => {
    const average = (of: (own: Posterior) => number): number =>
      weightedMean(weight.keys(), weight, (at) => of(posteriors[at][scale]));
    const varianceOf = (of: (own: Posterior) => number, centre = average(of)): number =>
      (average((own) => (of(own) - centre) ** 2) * count) / (count - 1);
    const within = average(({ variance }) => variance);
    const reliability = skill === null ? 1 : 1 - within / spreadOf(prior, skill) ** 2;
    if (count < FEWEST_STUDENTS || !(reliability >= LEAST_RELIABILITY)) return null;
    const valueOf = ({ mean, unbiased }: Posterior): number =>
      unbiased ?? prior.mean[skill!] + (mean - prior.mean[skill!]) / reliability;
    return {
      mean: average(valueOf),
      error: Math.sqrt(varianceOf(valueOf) / count) * widening(count),
      variance: varianceOf(({ mean }) => mean) + within,
      count,
    };
  });
}

/** Student's t over the normal quantile, to first order: 1 + (z² + 1) / 4ν. */
function widening(count: number): number {
  return 1 + (Z_90 ** 2 + 1) / (4 * (count - 1));
}
