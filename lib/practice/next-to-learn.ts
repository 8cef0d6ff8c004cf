// The options of `next`, for a model of learning.
import { itemsOf } from "../models/items.ts";
import { inSameCourse } from "../models/learning/courses.ts";
import { masteryOf, withMastery } from "../models/learning/mastery.ts";
import { type Progress, skillStates } from "../models/learning/progress.ts";
import { questionOf } from "../models/learning/students.ts";
import { findItem, findSkill } from "../models/lookup.ts";
import { memoised } from "../models/memoised.ts";
import { can } from "../models/methods.ts";
import { clampChance } from "../models/metrics.ts";
import type { LearningModel } from "../models/model.ts";
import { InputError } from "../text/errors.ts";
import { percent, quoted } from "../text/wording.ts";
import { chooseToLearn, type LearningChoice } from "./learn.ts";
import {
  checkNextOptions,
  type Chosen,
  type NextOptions,
  type Suggestion,
  type Time,
  USUAL_COUNT,
} from "./suggestion.ts";

/** Past the year 5000, which is where a count of milliseconds lands. */
const MOST_SECONDS = 1e11;

const questionsOf = /* @__PURE__ */ memoised((model: LearningModel) =>
  model.responses.itemIds.map((_, item) => questionOf(model, item))
);

export function nextToLearn(
  model: LearningModel,
  progress: Progress,
  options: NextOptions,
): Suggestion[] {
  checkNextOptions(options);
  const { goal, count = USUAL_COUNT, repeat = true, among, skill } = options;
  const { lastAsked } = progress;
  const learner = { ...progress, mastery: masteryOf(withMastery(model, options.mastery)) };
  const { itemIds } = model.responses;
  const all = questionsOf(model);
  const isInCourse = inSameCourse(model, skill === undefined ? lastAsked.keys() : []);
  const pool = among
    ? [...new Set(among)].map((id) => all[findItem(model, id)])
    : all.filter(({ item }) => isInCourse(item));
  const candidates = repeat ? pool : pool.filter(({ item }) => !lastAsked.has(item));
  const time = secondsOf(options.time);
  let skills = skill === undefined ? [...model.skills.keys()] : [findSkill(model, skill)];
  if (goal === "review") {
    skills = skillStates(learner, skills, time)
      .flatMap(({ skill, state }) => state === "fading" ? skill : []);
  }
  const choice = { ...learner, model, candidates, skills, count, time, target: options.chance };
  const chosen = goal === "measure" ? chooseToNarrow(model, choice) : chooseToLearn(choice);
  return chosen.map(({ item, chance, skill, ...why }) => ({
    item: itemIds[item],
    chance: clampChance(chance),
    skill: model.skills[skill],
    answered: lastAsked.has(item),
    ...why,
  }));
}

/** An answer tells about Var θ · slope² · p (1 − p) of a skill, shared among the item's skills. */
function chooseToNarrow(model: LearningModel, choice: LearningChoice): Chosen[] {
  if (!can(model, "giveIntervals")) {
    throw new InputError(
      `A ${model.method} model does not know how sure it is, so it cannot choose items to measure. It can choose practice.`,
    );
  }
  const { student, candidates, skills = [], time, count } = choice;
  const widths = new Map(skills.map((skill) => {
    const { low, high } = student.level(skill, time);
    return [skill, high - low];
  }));
  const rated = candidates.flatMap((question) => {
    const own = question.skills.filter((skill) => widths.has(skill));
    if (own.length === 0) return [];
    const skill = own.reduce((a, b) => widths.get(b)! > widths.get(a)! ? b : a);
    const chance = student.chance(question, time);
    const reach = widths.get(skill)! * itemsOf(model)[question.item].slope!;
    const gain = reach * reach * chance * (1 - chance) / question.skills.length;
    return { item: question.item, skill, chance, gain };
  });
  return rated.sort((a, b) => b.gain - a.gain).slice(0, count).map(({ item, skill, chance }) => {
    const { low, high } = student.skillChance(skill, time);
    const range = `${percent(low)} to ${percent(high)}`;
    const reason = `It measures ${
      quoted(model.skills[skill])
    }, where the chance could be from ${range}.`;
    return { item, skill, chance, reason };
  });
}

export function secondsOf(time?: Time): number | undefined {
  if (time === undefined) return undefined;
  const seconds = time instanceof Date ? time.getTime() / 1000 : time;
  if (typeof seconds === "number" && Math.abs(seconds) < MOST_SECONDS) return seconds;
  throw new InputError(`A time is a Date, or a number of seconds (not milliseconds), not ${time}.`);
}
