import type { Attempts } from "../attempts/types.ts";
import { checkResponses } from "../attempts/views/records.ts";
import { traceLearning } from "./learning/apply.ts";
import { isLearning } from "./methods.ts";
import type { Predictions, SkillModel } from "./model.ts";
import { traceTest } from "./test/trace.ts";

/**
 * Each attempt's chance of being right, given only the same student's earlier ones among `attempts`.
 * Every student starts as a stranger, whatever the model was fitted on.
 */
export function trace(model: SkillModel, attempts: Attempts): Predictions {
  checkResponses(attempts);
  return isLearning(model) ? traceLearning(model, attempts) : traceTest(model, attempts);
}
