import type { TestMethod } from "../methods.ts";
import { clampChance } from "../metrics.ts";
import type { TestModel } from "../model.ts";
import { chancesGiven } from "./chances.ts";
import { DINA } from "./dina/family.ts";
import type { TestFamily } from "./family.ts";
import { JOINT, MARGINAL } from "./mltm/families.ts";
import { Posterior } from "./posterior.ts";
import { answersIn, trainingRecords } from "./records.ts";

export type { MltmModel } from "./mltm/model.ts";

const FAMILIES: Record<TestMethod, TestFamily> = { marginal: MARGINAL, joint: JOINT, dina: DINA };

export function familyOf({ method }: TestModel): TestFamily {
  return FAMILIES[method];
}

export function posteriorOf(model: TestModel): Posterior {
  return familyOf(model).posterior(model);
}

/** The posterior of one of the model's students, or of a stranger for -1. */
export function drawStudent(model: TestModel, student: number): Posterior {
  return posteriorOf(model).draw(...answersIn(model, student));
}

/** P(correct) on each of `items`, for one of the model's students or a stranger. */
export function testChances(model: TestModel, student: number, items: readonly number[]): number[] {
  return familyOf(model).chances?.(model, student, items) ??
    chancesGiven(posteriorOf(model), ...answersIn(model, student), items);
}

/** For each of a student's responses, its chance of being right given only their other answers. */
export function leftOutChances(model: TestModel, student: number): Float64Array {
  const { firstResponse, item, correct, weight, credit = correct } = trainingRecords(model);
  const [posterior, first] = [drawStudent(model, student), firstResponse[student]];
  return Float64Array.from(
    item.subarray(first, firstResponse[student + 1]),
    (own, at) =>
      clampChance(posterior.leftOutChance(own, credit[first + at], weight?.[first + at])),
  );
}

/** `testChances` for passing each step of an item's marks and all before it. */
export function stepChances(
  model: TestModel,
  student: number,
  items: readonly number[],
): number[][] {
  const own = familyOf(model).stepChances?.(model, student, items);
  if (own) return own;
  const posterior = drawStudent(model, student);
  return items.map((item) => posterior.stepChances(item));
}
