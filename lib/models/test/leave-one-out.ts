import { clampChance } from "../metrics.ts";
import type { TestModel } from "../model.ts";
import { drawStudent } from "./families.ts";
import { trainingRecords } from "./records.ts";

/**
 * For each of a student's responses in `model.responses`, its chance of being right given their
 * other answers. A prediction that had seen the answer would flatter the model.
 */
export function leftOutChances(model: TestModel, student: number): Float64Array {
  const records = trainingRecords(model);
  const { firstResponse, item, correct, weight, credit } = records;
  const posterior = drawStudent(model, student);
  const first = firstResponse[student];
  return new Float64Array(firstResponse[student + 1] - first).map((_, offset) => {
    const at = first + offset;
    return clampChance(
      posterior.leftOutChance(item[at], credit?.[at] ?? correct[at], weight?.[at]),
    );
  });
}
