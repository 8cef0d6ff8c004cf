// It stands apart from the families, so that a program that only predicts carries no matrix algebra.
import type { TestModel } from "../model.ts";
import { DinaErrors } from "./dina/errors.ts";
import type { DinaModel } from "./dina/model.ts";
import { MltmItemErrors } from "./mltm/item-errors.ts";
import type { MltmModel } from "./mltm/model.ts";
import type { SkillEvidence } from "./mltm/scale-errors.ts";

/** Gathers evidence from students in a random order, and then gives standard errors. */
export interface ItemErrors {
  /** Whether the student answered an item on which more evidence is needed. */
  wants(student: number): boolean;
  /** Takes in the student whom the model's posterior drew last. */
  add(student: number): void;
  /** The standard error of an item's difficulty in each skill that it is linked to. */
  ofDifficulties(item: number): Map<number, number>;
  ofParameters(item: number): ParameterErrors;
}

/** Standard errors. One is absent where its parameter was not estimated for the item as a whole. */
export type ParameterErrors = Readonly<Partial<Record<"slope" | "guess" | "slip", number>>>;

/** It is undefined for a model whose items have no standard errors. */
export function itemErrors(
  model: TestModel,
  skills: readonly SkillEvidence[],
): ItemErrors | undefined {
  if (model.method === "dina") return new DinaErrors(model as DinaModel);
  return model.method === "marginal" ? new MltmItemErrors(model as MltmModel, skills) : undefined;
}
