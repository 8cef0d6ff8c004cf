// The marginal log likelihood of a test's answers, and the information criteria that rest on it.
import { recordsOf, selectResponses } from "../../attempts/views/records.ts";
import { asSteps } from "../../attempts/views/steps.ts";
import { InputError } from "../../text/errors.ts";
import { isLearning, type TestMethod } from "../methods.ts";
import type { SkillModel, TestModel } from "../model.ts";
import { dinaLikelihood } from "./dina/likelihood.ts";
import type { FamilyLikelihood } from "./family.ts";
import { mltmLikelihood } from "./mltm/likelihood.ts";

/** It stands apart from the families, so that a program that only predicts carries none of it. */
const LIKELIHOODS: Partial<Record<TestMethod, FamilyLikelihood<never>>> = {
  marginal: mltmLikelihood,
  dina: dinaLikelihood,
};

/** Beyond this, importance sampling leaves an error larger than the differences between fits. */
const MOST_SKILLS_INTEGRATED = 20;

export interface Likelihood {
  /** Of all the answers that were fitted, at the estimates, with each student integrated out. */
  readonly logLikelihood: number;
  /** The standard error of that integration, which is 0 where it is a sum or a quadrature. */
  readonly integrationError: number;
  /** How many were free. Priors, which hold them in, are not allowed for. */
  readonly parameters: number;
  readonly aic: number;
  /** With the number of students as the sample's size. */
  readonly bic: number;
}

/** Why a model has no marginal likelihood, if it has none. */
export function whyNoLikelihood(model: SkillModel): string | undefined {
  const { studentIds, weight, samplingWeight } = model.responses;
  if (isLearning(model) || !LIKELIHOODS[model.method]) {
    return `The ${model.method} method is not fitted by a test's marginal likelihood.`;
  }
  if (studentIds.length === 0) return "The model holds no answers.";
  if (samplingWeight || weight?.some((own) => own !== 0 && own !== 1)) {
    return "Weighted answers have no likelihood that AIC or BIC can use.";
  }
  if (model.skills.length > MOST_SKILLS_INTEGRATED) {
    return `The likelihood is integrated over at most ${MOST_SKILLS_INTEGRATED} skills.`;
  }
}

export function likelihoodOf(model: SkillModel): Likelihood {
  const obstacle = whyNoLikelihood(model);
  if (obstacle) throw new InputError(obstacle);
  const { method, responses: all, steps } = model as TestModel;
  // Answers that a student did not reach have the weight 0.
  const responses = all.weight ? selectResponses(all, (at) => all.weight![at] > 0) : all;
  const answers = recordsOf(steps ? asSteps(responses, steps) : responses);
  const { logLikelihood, variance, parameters } = LIKELIHOODS[method]!(model as never, answers);
  return {
    logLikelihood,
    integrationError: Math.sqrt(variance),
    parameters,
    aic: 2 * parameters - 2 * logLikelihood,
    bic: Math.log(responses.studentIds.length) * parameters - 2 * logLikelihood,
  };
}
