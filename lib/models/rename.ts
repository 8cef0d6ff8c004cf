import { noticed, withSkillsRenamed } from "../notices/notice.ts";
import { noticesOf } from "../notices/stored.ts";
import { InputError } from "../text/errors.ts";
import { counted, quoted } from "../text/wording.ts";
import { findSkill } from "./lookup.ts";
import type { SkillModel } from "./model.ts";

const LONGEST_NAME = 200;

/** The model with new names: one for every skill in order, or some by their present names. */
export function renameSkills(
  model: SkillModel,
  names: readonly string[] | Readonly<Record<string, string>>,
): SkillModel {
  if (Array.isArray(names) && names.length !== model.skills.length) {
    const [skills, given] = [counted(model.skills.length, "skill"), counted(names.length, "name")];
    throw new InputError(`The model has ${skills}, so it cannot take ${given}.`);
  }
  const skills = [...model.skills];
  for (const [key, name] of Object.entries(names)) {
    const skill = Array.isArray(names) ? Number(key) : findSkill(model, key);
    if (name !== skills[skill]) skills[skill] = checkedName(name, skills[skill]);
  }
  const repeated = skills.find((name, skill) => skills.indexOf(name) !== skill);
  if (repeated !== undefined) {
    throw new InputError(`Two skills cannot both be called ${quoted(repeated)}.`);
  }
  const rename = (name: string): string => skills[model.skills.indexOf(name)] ?? name;
  const notices = noticesOf(model.training).map((old) => withSkillsRenamed(old, rename));
  return { ...model, skills, training: { ...model.training, ...noticed(notices) } };
}

function checkedName(given: unknown, present: string): string {
  const name = typeof given === "string" ? given.trim() : "";
  if (name !== "" && name.length <= LONGEST_NAME && !/\p{Cc}/u.test(name)) return name;
  throw new InputError(
    `The new name for ${quoted(present)} must be one line of 1 to ${LONGEST_NAME} characters.`,
  );
}
