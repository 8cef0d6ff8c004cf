// What a skill's chance means, and from which chance it is mastered. Pages load this file too.
import { REVIEW_SETTINGS } from "../../settings/review.ts";
import { checkSettings } from "../../settings/setting.ts";
import type { SkillModel } from "../model.ts";

/** Unless the model names another, a skill is mastered while its chance is at least this. */
export const MASTERY = 0.85;

export const CHANCE_MEANING = "A chance is the share of a skill's items that a student would get " +
  "right after a pause: an hour, or in a log without times, ten answers on other skills.";

export function masteryOf(model: { readonly mastery?: number }): number {
  return model.mastery ?? MASTERY;
}

/** The same model of learning, under which a skill is mastered from a chance of `mastery`. */
export function withMastery<M extends SkillModel>(model: M, mastery: number | undefined): M {
  if (mastery === undefined) return model;
  checkSettings(REVIEW_SETTINGS, { method: model.method, mastery });
  return { ...model, mastery };
}
