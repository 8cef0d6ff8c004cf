import type { Attempts } from "../attempts/types.ts";
import type { FitOptions } from "./fit-options.ts";
import type { Fitted, SkillModel } from "./model.ts";
import { Monitor } from "./monitor.ts";

/**
 * Fits attempts that have been checked. `options.q` is in the order of their items. It stands apart
 * from the code that uses a model, so that a program that only predicts does not carry it.
 */
export type Estimator<M extends SkillModel> = (
  attempts: Attempts,
  options: FitOptions,
  monitor: Monitor,
) => Promise<Fitted<M>>;
