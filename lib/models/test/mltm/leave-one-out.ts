import { clampChance } from "../../metrics.ts";
import type { SkillModel } from "../../model.ts";
import { samplerOf, trainingRecords } from "./posterior.ts";

/**
 * For each of a student's responses in `model.responses`, its chance of being right given their
 * other answers. A prediction that had seen the answer would flatter the model.
 */
export function leftOutChances(model: SkillModel, student: number): Float64Array {
  const records = trainingRecords(model);
  const { firstResponse, item, correct, weight, credit } = records;
  const sampler = samplerOf(model);
  sampler.draw(records, student);
  const first = firstResponse[student];
  return new Float64Array(firstResponse[student + 1] - first).map((_, offset) => {
    const at = first + offset;
    return clampChance(sampler.leftOutChance(item[at], credit?.[at] ?? correct[at], weight?.[at]));
  });
}
