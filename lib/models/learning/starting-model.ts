// A model for a new class or a new app, which has questions and as yet no answers.
import { attemptsFrom } from "../../attempts/attempts-from.ts";
import type { QMatrix } from "../../attempts/types.ts";
import { InputError } from "../../text/errors.ts";
import { quoted } from "../../text/wording.ts";
import type { LearningModel } from "../model.ts";
import { withoutStudents } from "../without-students.ts";
import { priorModel } from "./tracing/prior.ts";
import type { ItemWithSkills } from "./types.ts";

/**
 * Nothing has shown yet that these items teach, so a try earns about a third of its usual gain,
 * and a learner's skills may lie further apart.
 */
export const CAUTION = { logGain: -1, logSpread: 0.7 };

/** A `tracing` model from a list of items with their skills, or a Q-matrix. It can anchor the first fit. */
export function startingModel(items: Iterable<ItemWithSkills> | QMatrix): LearningModel {
  return withoutStudents(priorModel("needs" in items ? items : qMatrixOf([...items]), CAUTION));
}

function qMatrixOf(items: readonly ItemWithSkills[]): QMatrix {
  if (items.length === 0) throw new InputError("A starting model needs an item or more.");
  const rows = items.map((one) => ({
    student: "any",
    item: one?.item,
    skills: one?.skills,
    correct: 0,
  }));
  const { itemIds, item, skillIds = [], skillSet, skillSets } = attemptsFrom(rows);
  const needs = Array.from(item, (own, at) => {
    const skills = skillSets?.[skillSet![at]];
    if (own === at && skills?.length) return skills;
    const fault = own === at ? "has no skills" : "is listed twice";
    throw new InputError(`Row ${at + 1}: item ${quoted(itemIds[own])} ${fault}.`);
  });
  return { itemIds, skills: skillIds, needs };
}
