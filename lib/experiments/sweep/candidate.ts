// The pieces of a sweep that can be sent to a worker.
import type { Responses } from "../../attempts/types.ts";
import { selectResponses, sortResponses } from "../../attempts/views/records.ts";
import type { EstimatorOptions, FitOptions } from "../../models/fit-options.ts";
import { fit } from "../../models/fit.ts";
import { dealFolds } from "../../models/held-out/folds.ts";
import { JOINT_LEAD, type Trial } from "../../models/held-out/skill-count.ts";
import { trialOf } from "../../models/held-out/trial.ts";
import type { TestModel } from "../../models/model.ts";
import { predict } from "../../models/predict.ts";
import type { TaskContext } from "../reproduction/trial.ts";

export interface Search extends Pick<FitOptions, "epochs"> {
  readonly responses: Responses;
  readonly candidates?: readonly number[];
  readonly runs?: number;
  readonly seed: number;
}

export interface Searched extends Pick<TestModel, "neighbours"> {
  readonly trials: readonly Trial[];
}

/** The trials by which `marginal` chooses its skills. With the seed 1, they are a default fit's own. */
export async function marginalTrials(
  { responses, epochs, seed, ...search }: Search,
  context: TaskContext & Pick<FitOptions, "onProgress">,
): Promise<Searched> {
  const trials: Trial[] = [];
  const onTrial = (trial: Trial): number => trials.push(trial);
  const options: EstimatorOptions = {
    ...context,
    epochs,
    skipsChecks: true,
    search: { ...search, seed: (seed - 1) >>> 0, onTrial },
  };
  const { neighbours } = await fit(responses, options) as TestModel;
  return { trials, neighbours };
}

/** As in the paper, each run of `joint` has a start of its own, and a tenth of the answers held out. */
export async function jointTrial(
  { responses: given, epochs, seed, skills, runs }: Search & { skills: number; runs: number },
  context: TaskContext,
): Promise<Trial> {
  const responses = sortResponses(given);
  const folds = dealFolds(responses, seed, 10, runs);
  const chances = [];
  for (const [run, { skip, judged }] of folds.entries()) {
    const options = { ...context, method: "joint", skills, epochs, seed: seed + run } as const;
    const model = await fit(selectResponses(responses, (at) => !skip[at]), options);
    const student = judged.map((at) => responses.student[at]);
    const item = judged.map((at) => responses.item[at]);
    chances.push(predict(model, { ...responses, student, item }).probabilities);
  }
  return { ...trialOf(skills, responses, folds, chances), leastLead: JOINT_LEAD };
}
