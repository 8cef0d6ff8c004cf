// Prediction and scoring, from any tracer's live student.
import type { Attempts } from "../../attempts/types.ts";
import { noticed } from "../../notices/notice.ts";
import { SHARE } from "../../settings/review.ts";
import { sum } from "../../statistics/moments.ts";
import { summaryItems } from "../items.ts";
import { clampChance } from "../metrics.ts";
import { emptyEstimates, type LearningModel, type Predictions, type Scores } from "../model.ts";
import { checkLevels, writeLevels } from "./levels.ts";
import { replay, sequencesFor, skim } from "./sequences.ts";
import { newStudent, questionOf, studentOf } from "./students.ts";
import { tracerOf } from "./tracers.ts";

/** P(correct) on each of `items`, for one of the model's students, or -1 for a stranger. */
export function learningChances(
  model: LearningModel,
  who: number,
  items: readonly number[],
): number[] {
  const student = who >= 0 ? studentOf(model, who) : newStudent(model);
  return items.map((item) => student.chance(questionOf(model, item)));
}

export function traceLearning(model: LearningModel, attempts: Attempts): Predictions {
  const log = sequencesFor(model, attempts);
  const probabilities = new Float64Array(log.item.length);
  const note = (at: number, chance: number): void => {
    probabilities[log.position?.[at] ?? at] = clampChance(chance);
  };
  for (const who of attempts.studentIds.keys()) {
    skim(newStudent(model), log, log.first[who], log.first[who + 1], note);
  }
  return { probabilities, ...noticed(log.notices) };
}

export function scoreLearning(model: LearningModel, attempts: Attempts): Scores {
  const { studentIds } = attempts;
  checkLevels(studentIds.length, model.skills.length);
  const log = sequencesFor(model, attempts);
  const questions = summaryItems(model).map((item) => questionOf(model, item));
  const estimates = emptyEstimates(studentIds.length * log.skills);
  const overall = Float32Array.from(studentIds, (_, who) => {
    const student = replay(newStudent(model), log, who);
    writeLevels(student, estimates, who, log.skills);
    return sum(questions.map((question) => student.chance(question))) / questions.length;
  });
  return { studentIds, ...estimates, overall, ...noticed(log.notices) };
}

/** Throws the cause if a model from a file cannot be used. */
export function checkLearning(model: LearningModel): void {
  const { itemIds, skillIds, skillSets, skillSet } = model.responses;
  const skills = model.skills.length;
  const isSet = (set: readonly number[]): boolean =>
    set.length > 0 && set.length <= skills && set.every((skill) => skillIds![skill] !== undefined);
  const isSound = skillIds?.length === skills && skillSets?.every(isSet) &&
    model.usualSet.length === itemIds.length &&
    [skillSet, model.usualSet].every((sets) => sets?.every((set) => set < skillSets.length));
  if (!isSound) throw new Error("the skills of its answers are out of range");
  if (model.mastery !== undefined && !SHARE.accepts(model.mastery)) {
    throw new Error("its chance of mastery is out of range");
  }
  tracerOf(model).check(model.learned, { items: itemIds.length, skills });
}
