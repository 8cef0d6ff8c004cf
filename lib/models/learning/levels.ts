// Each student's level in each skill, as their last answer left them.
import { InputError } from "../../text/errors.ts";
import { counted } from "../../text/wording.ts";
import type { SkillEstimates } from "../model.ts";
import type { LiveStudent } from "./types.ts";

/** A model keeps a level for each student in each skill. */
const MOST_LEVELS = 50_000_000;

export function checkLevels(students: number, skills: number): void {
  if (students * skills <= MOST_LEVELS) return;
  throw new InputError(
    `${counted(students, "student")} in ${counted(skills, "skill")} make more than the limit of ` +
      `${
        MOST_LEVELS.toLocaleString("en")
      } levels. Take fewer students at a time, or broader skills.`,
  );
}

export function writeLevels(
  student: LiveStudent,
  table: SkillEstimates,
  row: number,
  skills: number,
): void {
  for (let skill = 0, at = row * skills; skill < skills; skill++, at++) {
    ({ estimate: table.estimate[at], low: table.low[at], high: table.high[at] } = student.level(
      skill,
    ));
  }
}
