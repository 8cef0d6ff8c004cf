import { Z_90 } from "../statistics/intervals.ts";
import { isLearning } from "./methods.ts";
import type { SkillModel } from "./model.ts";
import { familyOf } from "./test/families.ts";

/** The posterior variance of each of the model's levels. `cell` is a position in students × skills. */
export function levelVariances(model: SkillModel): (cell: number) => number {
  const { estimate, low, high } = model.students;
  const own = isLearning(model) ? undefined : familyOf(model).levelVariance;
  if (own) return (cell) => own({ estimate: estimate[cell], low: low[cell], high: high[cell] });
  return (cell) => ((high[cell] - low[cell]) / (2 * Z_90)) ** 2;
}
