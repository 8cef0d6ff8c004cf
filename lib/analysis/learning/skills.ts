import { skillRates } from "../../models/learning/rates.ts";
import { can } from "../../models/methods.ts";
import type { LearningModel } from "../../models/model.ts";
import { mean } from "../../statistics/moments.ts";
import { finite } from "../diagnostics/tally.ts";
import { type Trail, usualTries } from "./trail.ts";

/** A figure is null where the answers or the method cannot show it. */
export interface SkillCourse {
  readonly name: string;
  /** Those who tried it, of whom the figures below speak. */
  readonly students: number;
  /** The middle student's. */
  readonly tries: number;
  /** The mean chance in the skill before each student's first try, and after their last. */
  readonly start: number | null;
  readonly end: number | null;
  /** The share who mastered it at some time. */
  readonly mastered: number | null;
  /** The log-odds gained by each of the first five tries, and the share of that lost in a week. */
  readonly learning: number | null;
  readonly forgetting: number | null;
}

export function skillCourses(model: LearningModel, trail: Trail): SkillCourse[] {
  return skillRates(model).map(({ learning, forgetting }, skill) => {
    const runs = trail.runs[skill];
    return {
      name: model.skills[skill],
      students: runs.length,
      tries: usualTries(runs),
      start: finite(mean(runs.map(({ chances }) => chances[0]))),
      end: finite(mean(runs.map(({ chances }) => chances.at(-1)!))),
      mastered: finite(mean(runs.map(({ wasMastered }) => Number(wasMastered)))),
      learning,
      forgetting: can(model, "followTime") ? forgetting : null,
    };
  });
}
