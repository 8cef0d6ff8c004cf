import { skillRates } from "../../models/learning/rates.ts";
import { can } from "../../models/methods.ts";
import type { LearningModel } from "../../models/model.ts";
import { mean } from "../../statistics/moments.ts";
import { logit } from "../../wasm/exact-math.ts";
import { finite } from "../diagnostics/counts.ts";
import { gainEvidence, type Retest } from "./gain.ts";
import { shareAmong, type TracedLog, usualTries } from "./traced-log.ts";

/** A figure is null where the answers or the method cannot show it. */
export interface SkillCourse {
  readonly name: string;
  /** Those who tried it, of whom the figures below speak. */
  readonly students: number;
  /** The middle student's. */
  readonly tries: number;
  /** The share of their answers that were right. */
  readonly shareRight: number | null;
  /**
   * The mean chance in the skill before each student's first try, and after their last. There is no
   * `start` where a gain cannot be told from the items.
   */
  readonly start: number | null;
  readonly end: number | null;
  /** The share who mastered it at some time. */
  readonly mastered: number | null;
  /** The log-odds from `start` to `end`, over `tries`. */
  readonly learning: number | null;
  /** The share of the first five tries' gain that a week would take away. */
  readonly forgetting: number | null;
  readonly retest?: Retest;
}

export function skillCourses(model: LearningModel, traced: TracedLog): SkillCourse[] {
  return skillRates(model).map(({ learning, forgetting }, skill) => {
    const runs = traced.runs[skill];
    const { isSeparable, retest } = gainEvidence(model)[skill];
    const tries = usualTries(runs);
    const start = isSeparable ? finite(mean(runs.map(({ chances }) => chances[0]))) : null;
    const end = finite(mean(runs.map(({ chances }) => chances.at(-1)!)));
    const hasRate = start !== null && learning !== null;
    return {
      name: model.skills[skill],
      students: runs.length,
      tries,
      shareRight: finite(shareAmong(traced, runs.flatMap(({ answers }) => answers))),
      start,
      end,
      mastered: finite(mean(runs.map(({ wasMastered }) => Number(wasMastered)))),
      learning: hasRate ? finite((logit(end!) - logit(start)) / tries) : null,
      forgetting: isSeparable && can(model, "followTime") ? forgetting : null,
      ...retest && { retest },
    };
  });
}
