import { Z_90 } from "../statistics/intervals.ts";
import { isLearning } from "./methods.ts";
import type { SkillModel } from "./model.ts";
import { familyOf } from "./test/families.ts";

/** The posterior variance of one of the model's levels. `cell` is a position in students × skills. */
export function levelVariance(model: SkillModel, cell: number): number {
  const { estimate, low, high } = model.students;
  const level = { estimate: estimate[cell], low: low[cell], high: high[cell] };
  const own = isLearning(model) ? undefined : familyOf(model).levelVariance?.(level);
  return own ?? ((level.high - level.low) / (2 * Z_90)) ** 2;
}
