import type { Attempts } from "../attempts/types.ts";
import { checkResponses } from "../attempts/views/records.ts";
import { type Noticed, noticed } from "../notices/notice.ts";
import { InputError } from "../text/errors.ts";
import { isShared } from "./answer-summary.ts";
import { can, isLearning } from "./methods.ts";
import { accuracy, auc, logLoss } from "./metrics.ts";
import { hasSteps, type SkillModel } from "./model.ts";
import { predict } from "./predict.ts";
import { markLogLoss } from "./test/mark-loss.ts";
import { trace } from "./trace.ts";

export interface Evaluation extends Noticed {
  readonly responses: number;
  readonly logLoss: number;
  /** The area under the ROC curve, or null unless there are both right and wrong answers. */
  readonly auc: number | null;
  readonly accuracy: number;
  /** With partial credit, the log loss of the exact mark, if the model has its answers. The rest is about full marks. */
  readonly markLogLoss?: number;
}

/**
 * How well the model predicts `responses`. Each counts once, whatever its weight. A model of
 * learning predicts each from the same student's earlier ones among them, as `trace` does.
 */
export function evaluate(model: SkillModel, responses: Attempts): Evaluation {
  checkResponses(responses);
  const { correct } = responses;
  if (correct.length === 0) throw new InputError("There are no responses to evaluate.");
  const { probabilities, notices } = (isLearning(model) ? trace : predict)(
    model,
    responses,
  );
  const outcomes = isLearning(model) && can(model, "useMarks") && responses.credit || correct;
  const area = auc(probabilities, correct);
  return {
    responses: correct.length,
    logLoss: logLoss(probabilities, outcomes),
    auc: Number.isNaN(area) ? null : area,
    accuracy: accuracy(probabilities, outcomes),
    ...hasSteps(model) && !isShared(model) &&
      { markLogLoss: markLogLoss(model, model.steps, responses) },
    ...noticed(notices),
  };
}
