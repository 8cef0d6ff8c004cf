// The marginal estimator: short trials choose and judge a model, which then trains on everything.
import type { StepResponses } from "../../../../attempts/views/steps.ts";
import { Threads } from "../../../../wasm/threads.ts";
import { availableThreads } from "../../../../wasm/worker.ts";
import type { EstimatorOptions } from "../../../fit-options.ts";
import { foldsOf } from "../../../held-out/folds.ts";
import type { Monitor } from "../../../monitor.ts";
import type { Estimate } from "../model.ts";
import { ChainFitter, paceFor } from "./chains.ts";
import { settleSkills } from "./choose-skills.ts";
import { cohortOf } from "./cohort.ts";
import { fitCompanions } from "./companions.ts";
import { finish } from "./finish.ts";
import type { Fitter } from "./fitter.ts";
import { judgeOnFolds } from "./held-out.ts";
import { skillSourceOf } from "./skill-source.ts";
import { QuadratureFitter, suitsQuadrature } from "./quadrature.ts";
import { recurrenceOf } from "./recurrence.ts";
import type { Context } from "./train.ts";

const MOST_EPOCHS = 2000;

export async function fitMarginal(
  responses: StepResponses,
  options: EstimatorOptions,
  monitor: Monitor,
): Promise<Estimate> {
  const { seed = 1, pure = false } = options;
  const threads = new Threads(options.threads ?? await availableThreads(), !options.threads);
  try {
    return await fitWithin({ pure, seed, threads, monitor }, responses, options);
  } finally {
    threads.close();
  }
}

async function fitWithin(
  context: Context,
  responses: StepResponses,
  options: EstimatorOptions,
): Promise<Estimate> {
  const { monitor, seed } = context;
  const { epochs = MOST_EPOCHS, skipsChecks = false } = options;
  const cohort = cohortOf(responses);
  const source = skillSourceOf(cohort, options);
  const pace = paceFor(cohort, source, epochs, options);
  const { skills, companionCounts, warnings, ...choice } = skipsChecks && !source.isChoosing
    ? { skills: source.skills, companionCounts: [], warnings: [] }
    : await settleSkills(cohort, source, pace.opening, context);
  const chains = new ChainFitter(cohort, source, skills, pace, context);
  const fitter: Fitter = skills === 1 && !options.anchor && suitsQuadrature(cohort)
    ? new QuadratureFitter(cohort, epochs, context)
    : chains;

  const folds = foldsOf(responses, seed);
  // With answers so few as to need several folds, a start that has seen them all is better than any fold's.
  const startsAfresh = folds.length > 1;
  const { lastFit, ...heldOut } = skipsChecks && startsAfresh
    ? { lastFit: undefined, heldOut: null }
    : await judgeOnFolds(cohort, folds, (part) => fitter.roughly(part, startsAfresh), context);
  monitor.begin("fitting", 0.1);
  const { draft, converged } = await fitter.fully(startsAfresh ? undefined : lastFit);

  const companions = await fitCompanions(companionCounts, cohort, source, pace.opening, context);
  const recurrence = source.learnsSkills && skills > 1 && !skipsChecks &&
    await recurrenceOf(draft, cohort, monitor, (half) => chains.open(half, true));
  monitor.begin("scoring students", 1);
  return {
    ...await finish(draft, cohort, context),
    ...choice,
    ...recurrence && { recurrence },
    ...companions.length > 0 && { companions },
    ...heldOut,
    converged,
    warnings: [...source.warnings, ...warnings],
  };
}
