// How sure a fit is of the skills that it learned, in words.
import { type Notice, notice } from "../notices/notice.ts";
import type { SkillChoice, TestModel } from "./model.ts";

const RECURS = 0.75;
const MAY_RECUR = 0.25;

export function describeRecurrence(recurrence: number): string {
  if (recurrence >= RECURS) return "recurs";
  return recurrence >= MAY_RECUR ? "may recur" : "does not recur";
}

export const ABOUT_RECURRENCE = "A skill recurs if separate halves of the students both show it. " +
  "Read little into one that does not.";

/** For each learned skill, whether it recurs and is among as many as every supported count has. */
export function sureSkills(
  { recurrence, skillChoice }: Pick<TestModel, "recurrence" | "skillChoice">,
): boolean[] | undefined {
  if (!recurrence) return undefined;
  const fewest = skillChoice?.range?.[0] ?? Infinity;
  const ranked = [...recurrence.keys()].sort((a, b) => recurrence[b] - recurrence[a]);
  // Where one skill may be all, no way of dividing it is sure.
  return recurrence.map((own, skill) =>
    own >= RECURS && fewest > 1 && ranked.indexOf(skill) < fewest
  );
}

/** The fewest and the most skills that the answers support. A model of an earlier release has only close calls. */
export function skillsRange(
  skills: number,
  { range, closeCalls }: SkillChoice,
): readonly [number, number] {
  return range ?? [Math.min(skills, ...closeCalls), Math.max(skills, ...closeCalls)];
}

export function describeRange(skills: number, [low, high]: readonly [number, number]): string {
  if (high === 1) return "One skill is all that these answers support.";
  if (low === high) return `These answers support ${skills} skills.`;
  return `These answers support ${low} ${high > low + 1 ? "to" : "or"} ${high} skills. ` +
    `With ${skills === 1 ? "one" : skills} they are predicted about as well as with any more.`;
}

/** `most` is where the search had to stop. */
export function countNotices(
  skills: number,
  range: readonly [number, number],
  most: number,
): Notice[] {
  if (skills === 1) return [notice("one-skill", "info", describeRange(1, range))];
  if (range[0] < most) return [];
  const text =
    `These items can show at most ${most} skills, and the answers need all of those, so there may be more.`;
  return [notice("skill-limit", "warning", text)];
}

/** The range, where it has several counts and no notice of the fit's gives it. */
export function describeCloseCall(
  skills: number,
  choice: SkillChoice | undefined,
): string | undefined {
  if (!choice || (skills === 1 && choice.range)) return undefined;
  const range = skillsRange(skills, choice);
  return range[0] < range[1] ? describeRange(skills, range) : undefined;
}
