import { secondsOf } from "../attempts/seconds.ts";
import type { Attempts } from "../attempts/types.ts";
import { summarised } from "../models/answer-summary.ts";
import { withMastery } from "../models/learning/mastery.ts";
import { sequencesFor, sequencesOf } from "../models/learning/sequences.ts";
import { newProgress, questionOf } from "../models/learning/students.ts";
import { findStudent } from "../models/lookup.ts";
import { isLearning } from "../models/methods.ts";
import type { LearningModel, SkillModel } from "../models/model.ts";
import { marksOf } from "./answers.ts";
import { Catalogue } from "./catalogue.ts";
import { nextToLearn } from "./next-to-learn.ts";
import { AdaptiveSession } from "./session.ts";
import type { NextOptions, Suggestion } from "./suggestion.ts";

/**
 * The best items for one of the model's students, best first. Unless `repeat` says otherwise, a
 * model of a test suggests items that they have answered only when no other is left.
 */
export function nextItems(
  model: SkillModel,
  student: string,
  options: NextOptions = {},
): Suggestion[] {
  return nextAfter(model, model.responses, findStudent(model, student), options);
}

/** The same for a student of any `attempts`, given only their answers there. */
export function nextAfter(
  model: SkillModel,
  attempts: Attempts,
  student: number,
  options: NextOptions,
): Suggestion[] {
  model = withMastery(model, options.mastery);
  if (isLearning(model)) {
    const log = attempts === model.responses ? sequencesOf(model) : sequencesFor(model, attempts);
    const progress = newProgress(model).follow(log, student, secondsOf(options.time));
    const among = options.among ??
      (options.skill ? undefined : groupItems(model, attempts, student));
    return nextToLearn(new Catalogue(model), progress, { ...options, among });
  }

  const session = new AdaptiveSession(model, marksOf(model, attempts, student));
  const fresh = session.next(options);
  if (fresh.length > 0 || options.repeat !== undefined) return fresh;
  return session.next({ ...options, repeat: true });
}

/** Where students are in groups, the items of the skills that anyone in the student's own has tried. */
function groupItems(model: LearningModel, attempts: Attempts, who: number): string[] | undefined {
  const { groupIds, itemIds } = model.responses;
  const name = attempts.group && attempts.groupIds?.[attempts.group[who]];
  const own = name === undefined ? -1 : groupIds?.indexOf(name) ?? -1;
  if (own < 0) return undefined;
  const tried = new Set(summarised(model, "groupSkills")[own]);
  return itemIds.filter((_, item) => questionOf(model, item).skills.every((k) => tried.has(k)));
}
