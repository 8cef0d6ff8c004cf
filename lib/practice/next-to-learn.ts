// The options of `next`, for a model of learning.
import { secondsOf } from "../attempts/seconds.ts";
import { itemsOf } from "../models/items.ts";
import { inSameCourse } from "../models/learning/courses.ts";
import { masteryOf, withMastery } from "../models/learning/mastery.ts";
import { type Progress, skillStates } from "../models/learning/progress.ts";
import { questionOf } from "../models/learning/students.ts";
import { findSkill } from "../models/lookup.ts";
import { memoised } from "../models/memoised.ts";
import { can } from "../models/methods.ts";
import { clampChance } from "../models/metrics.ts";
import type { LearningModel } from "../models/model.ts";
import { NEXT_SETTINGS } from "../settings/review.ts";
import { checkSettings } from "../settings/setting.ts";
import { InputError } from "../text/errors.ts";
import { percent, quoted } from "../text/wording.ts";
import { type Catalogue, skillNames } from "./catalogue.ts";
import { chooseToLearn, type LearningChoice } from "./learn.ts";
import { type Chosen, type NextOptions, type Suggestion, USUAL_COUNT } from "./suggestion.ts";

const questionsOf = /* @__PURE__ */ memoised((model: LearningModel) =>
  model.responses.itemIds.map((_, item) => questionOf(model, item))
);

/** Whatever is new in `among` is added to the catalogue. */
export function nextToLearn(
  catalogue: Catalogue,
  progress: Progress,
  options: NextOptions,
): Suggestion[] {
  checkSettings(NEXT_SETTINGS, options);
  const { goal, count = USUAL_COUNT, repeat = true, among, skill } = options;
  const [{ model }, { lastAsked }] = [catalogue, progress];
  const learner = { ...progress, mastery: masteryOf(withMastery(model, options.mastery)) };
  const isInCourse = inSameCourse(model, skill === undefined ? lastAsked.keys() : []);
  const given = among?.map((one) =>
    typeof one === "object"
      ? catalogue.add(String(one.item), skillNames(one.skills))
      : catalogue.add(String(one))
  );
  const pool = given
    ? [...new Map(given.map((question) => [question.item, question])).values()]
    : questionsOf(model).filter(({ item }) => isInCourse(item));
  const candidates = repeat ? pool : pool.filter(({ item }) => !lastAsked.has(item));
  const time = secondsOf(options.time);
  const names = { skills: catalogue.skills };
  let skills = skill === undefined
    ? [...names.skills.keys()]
    : [catalogue.skillOf(skill) ?? findSkill(model, skill)];
  if (goal === "review") {
    skills = skillStates(learner, skills, time)
      .flatMap(({ skill, state }) => state === "fading" ? skill : []);
  }
  const choice = {
    ...learner,
    model: names,
    candidates,
    skills,
    count,
    time,
    target: options.chance,
  };
  const chosen = goal === "measure" ? chooseToNarrow(model, choice) : chooseToLearn(choice);
  return chosen.map(({ item, chance, skill, ...why }) => ({
    item: catalogue.itemId(item),
    chance: clampChance(chance),
    skill: names.skills[skill],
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
    const reach = widths.get(skill)! * (itemsOf(model)[question.item]?.slope ?? 1);
    const gain = reach * reach * chance * (1 - chance) / question.skills.length;
    return { item: question.item, skill, chance, gain };
  });
  return rated.sort((a, b) => b.gain - a.gain).slice(0, count).map(({ item, skill, chance }) => {
    const { low, high } = student.skillChance(skill, time);
    const range = `${percent(low)} to ${percent(high)}`;
    const reason = `It measures ${
      quoted(choice.model.skills[skill])
    }, where the chance could be from ${range}.`;
    return { item, skill, chance, reason };
  });
}
