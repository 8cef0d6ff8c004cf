// The two estimators share one form of model, and differ in what they know of a student.
import { passRates } from "../../../attempts/views/pass-rates.ts";
import type { AnswerRecords } from "../../../attempts/views/records.ts";
import { stepsAt } from "../../../attempts/views/steps.ts";
import { mean } from "../../../statistics/moments.ts";
import { sigmoid } from "../../../wasm/exact-math.ts";
import type { Family } from "../../family.ts";
import type { ItemParameters, SkillModel } from "../../model.ts";
import { chancesGiven } from "./chances.ts";
import { checkCompanions, companionsOf } from "./companions.ts";
import { NO_ANSWERS, samplerOf, trainingRecords } from "./posterior.ts";
import { scoreStudents } from "./score.ts";
import { traceUnchanging } from "./trace.ts";

/** A student is a posterior. */
export const MARGINAL: Family = {
  chances(model, student, items): number[] {
    const byFit = [model, ...companionsOf(model)]
      .map((fit) => chancesGiven(samplerOf(fit), ...answersOf(model, student), items));
    return items.map((_, at) => mean(byFit.map((chances) => chances[at])));
  },
  stepChances(model, student, items): number[][] {
    const sampler = samplerOf(model);
    sampler.draw(...answersOf(model, student));
    return items.map((item) => sampler.stepChances(item));
  },
  trace: traceUnchanging,
  score: scoreStudents,
  check: checkCompanions,
};

const itemRates = new WeakMap<SkillModel, Float64Array>();

/** A student is a point. */
export const JOINT: Family = {
  chances(model, student, items): number[] {
    if (student >= 0) return items.map((item) => pointStepChances(model, student, item).at(-1)!);
    if (!itemRates.has(model)) itemRates.set(model, passRates(model.responses, "item"));
    return items.map((item) => itemRates.get(model)![item]);
  },
  stepChances: (model, student, items) =>
    student >= 0
      ? items.map((item) => pointStepChances(model, student, item))
      : MARGINAL.stepChances!(model, student, items),
  trace: traceUnchanging,
  score: scoreStudents,
};

function answersOf(model: SkillModel, student: number): [AnswerRecords, number] {
  return student >= 0 ? [trainingRecords(model), student] : [NO_ANSWERS, 0];
}

function pointStepChances(model: SkillModel, student: number, item: number): number[] {
  const { steps, items, skills, students } = model;
  const levels = students.estimate.subarray(student * skills.length);
  let chance = 1;
  return stepsAt(steps, item).map((step) =>
    chance *= pointChance(steps?.items ?? items, step, levels)
  );
}

/** P = Π_k [σ(θ_k − β_k) · gate(β_k) · gate(θ_k) + 1 − gate(β_k)]: the paper's formula. */
function pointChance(items: ItemParameters, item: number, levels: Float32Array): number {
  let product = 1;
  for (let link = items.firstLink[item]; link < items.firstLink[item + 1]; link++) {
    const level = levels[items.skill[link]];
    const pass = sigmoid(level - items.difficulty[link]) * Math.min(level, 1);
    product *= 1 - items.gate[link] * (1 - pass);
  }
  return product;
}
