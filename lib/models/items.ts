// What any model says of its items, and its embeddings.
import type { QMatrix } from "../attempts/types.ts";
import { describeItems } from "./learning/describe.ts";
import { memoised } from "./memoised.ts";
import { isLearning } from "./methods.ts";
import type { ItemDescription, SkillModel, TestModel } from "./model.ts";
import { familyOf } from "./test/families.ts";
import { typicalItems } from "./typical-items.ts";

export const itemsOf: (model: SkillModel) => readonly ItemDescription[] = /* @__PURE__ */ memoised(
  (model) => isLearning(model) ? describeItems(model) : familyOf(model).items(model),
);

/** Whether a skill is either mastered or not, so that a level is the chance of mastery. */
export function hasDiscreteLevels(model: TestModel): boolean {
  return itemsOf(model)[0].slope === null;
}

/** The items over which an overall score is the mean. */
export function summaryItems(model: SkillModel): number[] {
  const leading = (item: number): number => itemsOf(model)[item].links[0]?.difficulty ?? 0;
  return typicalItems(model.responses.itemIds.length, leading);
}

/** q_ik = 1 if item i needs skill k, and otherwise 0 (Moore et al., equation 4). */
export function qMatrix(model: SkillModel): QMatrix {
  const needs = itemsOf(model).map(({ needs }) => needs.map(({ skill }) => skill));
  return { itemIds: model.responses.itemIds, skills: model.skills, needs };
}

/**
 * items × skills: 0 for a skill that the item does not need, and otherwise a difficulty of 1 or
 * more. A `joint` model also has values between, which are the paper's half-open gates.
 */
export function itemEmbeddings(model: SkillModel): Float32Array {
  const width = model.skills.length;
  const embeddings = new Float32Array(model.responses.itemIds.length * width);
  itemsOf(model).forEach(({ links }, item) => {
    for (const { skill, embedding } of links) embeddings[item * width + skill] = embedding;
  });
  return embeddings;
}

/** students × skills, on the items' scale: never negative, and growing with skill. */
export function studentEmbeddings(model: SkillModel): Float32Array {
  return model.students.estimate.slice();
}
