import type { StepResponses } from "../../attempts/views/steps.ts";
import { accuracy, logLoss } from "../metrics.ts";
import type { Fold } from "./folds.ts";
import { judge } from "./judge.ts";
import type { Trial } from "./skill-count.ts";

/** What the `chances` of each fold's judged answers come to, for fits with this many skills. */
export function trialOf(
  skills: number,
  responses: StepResponses,
  folds: readonly Fold[],
  chances: readonly ArrayLike<number>[],
): Trial {
  const { judged = { answers: 0, weights: [], losses: [] } } = judge(responses, folds, chances);
  const runs = folds.map(({ judged }, fold) => {
    const correct = judged.map((at) => responses.correct[at]);
    const weight = responses.weight && Float32Array.from(judged, (at) => responses.weight![at]);
    return {
      logLoss: logLoss(chances[fold], correct, weight),
      accuracy: accuracy(chances[fold], correct),
    };
  });
  return { skills, judged, runs };
}
