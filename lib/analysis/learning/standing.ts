// Where one student stands, just after their last answer or on a date.
import { type Progress, type SkillState, skillStates } from "../../models/learning/progress.ts";
import { sequencesOf } from "../../models/learning/sequences.ts";
import { newProgress, questionOf } from "../../models/learning/students.ts";
import type { Bounded, LiveStudent } from "../../models/learning/types.ts";
import { can } from "../../models/methods.ts";
import { summaryItems } from "../../models/items.ts";
import type { LearningModel } from "../../models/model.ts";
import { mean } from "../../statistics/moments.ts";
import type { Measure } from "../summaries.ts";

export interface SkillStanding {
  readonly level: Measure;
  /** The share of the skill's items that they would get right. */
  readonly chance: Measure;
  readonly state: SkillState["state"] | "untried";
}

/** One of the model's students. Their answers after `time` are left out. */
export function progressOf(model: LearningModel, who: number, time?: number): Progress {
  return newProgress(model).follow(sequencesOf(model), who, time);
}

export function standingIn(
  model: LearningModel,
  progress: Progress,
  skill: number,
  time?: number,
): SkillStanding {
  const { student, practised } = progress;
  const [{ chance, state }] = skillStates(progress, [skill], time);
  return {
    level: measured(model, student.level(skill, time)),
    chance: measured(model, chance),
    state: practised.has(skill) ? state : "untried",
  };
}

/** The expected share correct on all of the model's items, as `score` gives it. */
export function overallChance(
  model: LearningModel,
): (student: LiveStudent, time?: number) => number {
  const questions = summaryItems(model).map((item) => questionOf(model, item));
  return (student, time) => mean(questions.map((question) => student.chance(question, time)));
}

export function measured(model: LearningModel, value: Bounded): Measure {
  return can(model, "giveIntervals") ? value : { estimate: value.estimate, low: null, high: null };
}
