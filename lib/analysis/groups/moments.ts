// A group's true mean and variance, free of the pull of its population's prior.
import { partOfRecord } from "../../attempts/views/records.ts";
import type { TestModel } from "../../models/model.ts";
import { familyOf, posteriorOf } from "../../models/test/families.ts";
import { scoredRecords } from "../../models/test/records.ts";
import { Z_90 } from "../../statistics/intervals.ts";
import { mean, meanProduct, sum } from "../../statistics/moments.ts";
import { effectiveCount, weightedMean } from "../../statistics/weighted.ts";
import { samplingWeightOf } from "../diagnostics/scoresheet.ts";
import type { ExpectedScores } from "../scores/shares.ts";

export interface Moments {
  readonly mean: number;
  /** Of the mean. */
  readonly error: number;
  readonly variance: number;
  readonly count: number;
}

/** One student's posterior, and a value whose mean over the group has no pull towards the prior. */
interface StudentMoments {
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
  model: TestModel,
  shares: ExpectedScores,
  students: readonly number[],
  leftOut: ReadonlySet<number>,
): (Moments | null)[] {
  const { responses, skills } = model;
  const [posterior, records] = [posteriorOf(model), {
    ...scoredRecords(model),
    group: responses.group,
  }];
  const kept = shares.test.filter((item) => !leftOut.has(item));
  const isKept = (at: number): boolean => !leftOut.has(records.item[at]);
  const worth = (at: number): number => responses.fullMarks?.[records.item[at]] ?? 1;
  const keptOf = (student: number): number[] => {
    const [first, end] = records.firstResponse.subarray(student);
    return Array.from({ length: end - first }, (_, at) => first + at)
      .filter((at) => isKept(at) && records.weight?.[at] !== 0);
  };
  const measured = students.filter((student) => keptOf(student).length > 0);

  const posteriors = measured.map((student): StudentMoments[] => {
    posterior.draw(partOfRecord(records, student, isKept), 0);
    const moments = posterior.moments();
    const draws = shares.useDrawn(student).drawsFromSkills(kept);
    const answers = keptOf(student);
    const earned = sum(answers.map((at) => worth(at) * (records.credit ?? records.correct)[at]));
    const expected = mean(shares.drawsFromSkills(answers.map((at) => records.item[at])));
    const share = mean(draws);
    const unbiased = share + earned / sum(answers.map(worth)) - expected;
    return [
      { mean: share, variance: meanProduct(draws, draws) - share * share, unbiased },
      ...skills.map((_, k) => ({ mean: moments[4 * k], variance: moments[4 * k + 1] })),
    ];
  });

  const weight = measured.map((student) => samplingWeightOf(responses, student));
  const count = effectiveCount(weight.keys(), weight);

  return [null, ...skills.keys()].map((skill, scale) => {
    const average = (of: (own: StudentMoments) => number): number =>
      weightedMean(weight.keys(), weight, (at) => of(posteriors[at][scale]));
    const varianceOf = (of: (own: StudentMoments) => number, centre = average(of)): number =>
      (average((own) => (of(own) - centre) ** 2) * count) / (count - 1);
    const prior = skill === null
      ? undefined
      : familyOf(model).population(model, skill, responses.group![measured[0]]);
    const within = average(({ variance }) => variance);
    const reliability = prior ? 1 - within / prior.spread ** 2 : 1;
    if (count < FEWEST_STUDENTS || !(reliability >= LEAST_RELIABILITY)) return null;
    const valueOf = ({ mean, unbiased }: StudentMoments): number =>
      unbiased ?? prior!.mean + (mean - prior!.mean) / reliability;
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
