// Each student's level in each skill, as their last answer left them.
import { InputError } from "../../text/errors.ts";
import { counted } from "../../text/wording.ts";
import { emptyEstimates, type SkillEstimates } from "../model.ts";
import { replay } from "./sequences.ts";
import type { LiveStudent, Sequences } from "./types.ts";

/** In one table. A larger model is read a student at a time. */
const MOST_LEVELS = 50_000_000;

export function checkLevels(students: number, skills: number): void {
  if (students * skills <= MOST_LEVELS) return;
  throw new InputError(
    `${counted(students, "student")} in ${counted(skills, "skill")} make more than the limit of ` +
      `${
        MOST_LEVELS.toLocaleString("en")
      } levels in one table. Take fewer students at a time, or export the table students.`,
  );
}

/** A model's `students`. They are worked out when first read, so no fit or file pays for them. */
export function lazyLevels(newcomer: () => LiveStudent, logOf: () => Sequences): SkillEstimates {
  let known: SkillEstimates | undefined;
  function table(): SkillEstimates {
    if (known) return known;
    const log = logOf();
    const students = log.first.length - 1;
    checkLevels(students, log.skills);
    const levels = emptyEstimates(students * log.skills);
    for (let who = 0; who < students; who++) {
      writeLevels(replay(newcomer(), log, who), levels, who, log.skills);
    }
    return known = levels;
  }
  return {
    get estimate() {
      return table().estimate;
    },
    get low() {
      return table().low;
    },
    get high() {
      return table().high;
    },
  };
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
