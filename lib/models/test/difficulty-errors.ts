// It stands apart from the families, so that a program that only predicts carries no matrix algebra.
import type { TestModel } from "../model.ts";
import { MltmDifficultyErrors } from "./mltm/difficulty-errors.ts";
import type { MltmModel } from "./mltm/model.ts";
import type { SkillEvidence } from "./mltm/scale-errors.ts";

/** Gathers evidence from students in a random order, and then gives standard errors. */
export interface DifficultyErrors {
  /** Whether the student answered an item on which more evidence is needed. */
  wants(student: number): boolean;
  /** Takes in the student whom the model's posterior drew last. */
  add(student: number): void;
  /** The standard error of an item's difficulty in each skill that it is linked to. */
  of(item: number): Map<number, number>;
}

/** It is undefined for a model whose difficulties have no intervals. */
export function difficultyErrors(
  model: TestModel,
  skills: readonly SkillEvidence[],
): DifficultyErrors | undefined {
  return model.method === "marginal"
    ? new MltmDifficultyErrors(model as MltmModel, skills)
    : undefined;
}
