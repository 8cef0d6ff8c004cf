import { sum } from "../../statistics/moments.ts";
import type { Family } from "../family.ts";
import { clampChance } from "../metrics.ts";
import { emptyEstimates, summaryItems } from "../test/mltm/posterior.ts";
import type { SkillModel } from "../model.ts";
import { checkLevels, writeLevels } from "./static-view.ts";
import { replay, sequencesFor, sequencesOf, skim } from "./sequences.ts";
import { linkedSkills } from "./skill-sets.ts";
import type { LiveStudent, Question, Tracer } from "./types.ts";

/** All that a `Family` does, from a tracer's live student. */
export function learningFamily<Learned>(tracer: Tracer<Learned>): Family {
  const newcomer = (model: SkillModel): LiveStudent => tracer.student(model.learned as Learned);
  return {
    tracer: tracer as Tracer<unknown>,

    chances(model, who, items): number[] {
      const student = newcomer(model);
      if (who >= 0) replay(student, sequencesOf(model), who);
      return items.map((item) => student.chance(questionOf(model, item)));
    },

    trace(model, attempts) {
      const log = sequencesFor(model, attempts);
      const probabilities = new Float64Array(log.item.length);
      const note = (at: number, chance: number): void => {
        probabilities[log.position?.[at] ?? at] = clampChance(chance);
      };
      for (const who of attempts.studentIds.keys()) {
        skim(newcomer(model), log, log.first[who], log.first[who + 1], note);
      }
      return { probabilities, warnings: log.warnings };
    },

    score(model, attempts) {
      const { studentIds } = attempts;
      checkLevels(studentIds.length, model.skills.length);
      const log = sequencesFor(model, attempts);
      const questions = summaryItems(model).map((item) => questionOf(model, item));
      const estimates = emptyEstimates(studentIds.length * log.skills);
      const overall = Float32Array.from(studentIds, (_, who) => {
        const student = replay(newcomer(model), log, who);
        writeLevels(student, estimates, who, log.skills);
        return sum(questions.map((question) => student.chance(question))) / questions.length;
      });
      return { studentIds, ...estimates, overall, warnings: log.warnings };
    },

    check(model): void {
      const { itemIds, skillIds, skillSets, skillSet } = model.responses;
      const skills = model.skills.length;
      const isSet = (set: readonly number[]): boolean =>
        set.length > 0 && set.length <= skills &&
        set.every((skill) => skillIds![skill] !== undefined);
      const isSound = skillIds?.length === skills && skillSets?.every(isSet) &&
        skillSet?.every((set) => set < skillSets.length) &&
        itemIds.every((_, item) => isSet(linkedSkills(model, item)));
      if (!isSound) throw new Error("the skills of its answers are out of range");
      tracer.check(model.learned as Learned, { items: itemIds.length, skills });
    },
  };
}

/** One of the model's items, with its usual skills. */
export function questionOf(model: SkillModel, item: number): Question {
  return { item, skills: linkedSkills(model, item) };
}
