// The names that a user gave a model's skills, in a form that carries over to a new fit.
import { type Notice, notice } from "../notices/notice.ts";
import { listed } from "../text/wording.ts";
import { qMatrix } from "./items.ts";
import { isLearning } from "./methods.ts";
import type { SkillModel } from "./model.ts";
import { renameSkills } from "./rename.ts";

export interface GivenName {
  readonly name: string;
  /** What the fit called the skill. */
  readonly was: string;
  /** A learned skill's items. A new fit may number its skills otherwise, so these identify it. */
  readonly items?: string[];
}

/** Two learned skills are the same if they share this much of the items that either has. */
const SAME_SKILL = 0.5;

/** The record after a renaming from `before` to `after`. */
export function givenNames(
  before: SkillModel,
  after: SkillModel,
  earlier: readonly GivenName[] = [],
): GivenName[] {
  const items = learnedItems(after);
  return after.skills.flatMap((name, skill) => {
    const present = before.skills[skill];
    const was = earlier.find(({ name }) => name === present)?.was ?? present;
    return name === was ? [] : { name, was, ...items && { items: items[skill] } };
  });
}

/** Names a new fit's skills as they were named before, and says which names found no skill. */
export function withGivenNames(
  model: SkillModel,
  names: readonly GivenName[],
): { model: SkillModel; notices: Notice[] } {
  if (names.length === 0) return { model, notices: [] };
  const learned = learnedItems(model);
  const likeness = ({ was, items }: GivenName, skill: number): number => {
    if (!learned || !items) return Number(!learned && !items && was === model.skills[skill]);
    const shared = new Set(items).intersection(new Set(learned[skill])).size;
    return shared / (items.length + learned[skill].length - shared);
  };
  const pairs = names
    .flatMap((given) =>
      model.skills.map((_, skill) => ({ given, skill, like: likeness(given, skill) }))
    )
    .filter(({ like }) => like >= SAME_SKILL)
    .sort((a, b) => b.like - a.like);
  const taken = new Map<number, string>();
  for (const { given: { name }, skill } of pairs) {
    if (!taken.has(skill) && ![...taken.values()].includes(name)) taken.set(skill, name);
  }
  const skills = model.skills.map((name, skill) => taken.get(skill) ?? name);
  const renamed = new Set(skills).size === skills.length ? renameSkills(model, skills) : model;
  const lost = names.map(({ name }) => name).filter((name) => !renamed.skills.includes(name));
  const message = `No skill of this fit is the one that was named ${
    listed(lost)
  }, so rename again.`;
  return {
    model: renamed,
    notices: lost.length > 0 ? [notice("names-lost", "warning", message)] : [],
  };
}

function learnedItems(model: SkillModel): string[][] | undefined {
  if (model.training.expertQ || (!isLearning(model) && model.anchor)) return undefined;
  const { itemIds, needs, skills } = qMatrix(model);
  return skills.map((_, skill) => itemIds.filter((_, item) => needs[item].includes(skill)));
}
