// The paper's estimator: a point for each student and item, stopped early on held-out answers.
import type { Attempts } from "../../../../attempts/types.ts";
import { passRates } from "../../../../attempts/views/pass-rates.ts";
import { mean } from "../../../../statistics/moments.ts";
import type { FitOptions } from "../../../fit-options.ts";
import { clearlyBeats } from "../../../held-out/compare.ts";
import { dealFolds, type Fold, foldsOf } from "../../../held-out/folds.ts";
import { judge } from "../../../held-out/judge.ts";
import { chooseSkills, JOINT_LEAD, type Trial } from "../../../held-out/skill-count.ts";
import { trialOf } from "../../../held-out/trial.ts";
import type { Monitor } from "../../../monitor.ts";
import type { Estimate } from "../model.ts";
import { describe } from "./describe.ts";
import { type Best, RATES, Trainer } from "./train.ts";

export const JOINT_DEFAULT_SKILLS = 3;
const AUTO_CANDIDATES = [1, 2, 3, 5, 7, 10];
/** Of the mean. A student who stands for nobody must still be moved by their own answers. */
const LEAST_SAMPLING_WEIGHT = 0.001;

interface Candidate extends Trial {
  readonly trainer: Trainer;
  readonly best: Best;
  readonly verdict: ReturnType<typeof judge>;
}

/** `responses` must be in order of student. */
export async function fitJoint(
  responses: Attempts,
  options: FitOptions,
  monitor: Monitor,
): Promise<Estimate> {
  const { q, seed = 1, skills = JOINT_DEFAULT_SKILLS } = options;
  const counts = q ? [q.skills.length] : skills === "auto" ? AUTO_CANDIDATES : [skills];
  const { samplingWeight, ...weighted } = withSamplingWeights(responses);
  const trainerFor = (skip: Uint8Array, count: number): Trainer =>
    new Trainer(weighted, skip, count, options, monitor);
  // A tenth decides when to stop. A large file is judged on it too, and a small one fold by fold.
  const folds = foldsOf(responses, seed);
  const isLarge = folds.length === 1;
  const tenth = (isLarge ? folds : dealFolds(responses, seed, 10, 1))[0].skip;

  let searchesLeft = counts.length * RATES.length;
  async function tryCount(count: number): Promise<Candidate> {
    const trainer = trainerFor(tenth, count);
    const searches = [];
    for (const rate of RATES) searches.push(await trainer.search(rate, 1 / searchesLeft--));
    const best = searches.reduce((a, b) => b.loss < a.loss ? b : a);
    const chances = [];
    for (const fold of folds) {
      const own = isLarge ? trainer : trainerFor(fold.skip, count);
      chances.push(own.chances(isLarge ? best.weights : await own.repeat(best), fold));
    }
    return {
      ...trialOf(count, responses, folds, chances),
      leastLead: JOINT_LEAD,
      trainer,
      best,
      verdict: judge(responses, folds, chances),
    };
  }

  const candidates: Candidate[] = [];
  for (const count of counts) {
    const candidate = await tryCount(count);
    if (count === counts[0] || beatsPassRates(candidate, responses, folds)) {
      candidates.push(candidate);
    }
  }
  const { skills: chosen, choice } = chooseSkills(candidates);
  const { trainer, best, verdict } = candidates.find((own) => own.skills === chosen)!;
  return {
    ...describe(await trainer.close(best), trainer.skills, samplingWeight),
    ...verdict,
    ...counts.length > 1 && { skillChoice: choice },
    converged: best.converged,
  };
}

/** Where there is nothing to learn, a wider model does better merely by learning the noise more slowly. */
function beatsPassRates(
  { verdict: { judged } }: Candidate,
  responses: Attempts,
  folds: readonly Fold[],
): boolean {
  if (!judged) return false;
  const itemMeans = folds.map(({ skip, judged }) => {
    const rates = passRates(responses, "item", skip);
    return Float64Array.from(judged, (at) => rates[responses.item[at]]);
  });
  return clearlyBeats(judged, judge(responses, folds, itemMeans).judged!);
}

/**
 * Sampling weights multiply the answers' own. Adam divides each row's step by the size of its
 * gradient, so they shape the items and leave each student's own evidence as it was.
 */
function withSamplingWeights(responses: Attempts): Attempts {
  const { student, weight, samplingWeight: given } = responses;
  if (!given) return responses;
  const usual = mean(given) || 1;
  const samplingWeight = given.map((own) => Math.max(own / usual, LEAST_SAMPLING_WEIGHT));
  const product = new Float32Array(student.length)
    .map((_, at) => (weight?.[at] ?? 1) * samplingWeight[student[at]]);
  return { ...responses, weight: product, samplingWeight };
}
