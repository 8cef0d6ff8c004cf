import type { LearningModel } from "../../models/model.ts";
import { wilson } from "../../statistics/intervals.ts";
import { mean } from "../../statistics/moments.ts";
import { gainEvidence } from "./gain.ts";
import { shareAmong, type TracedLog } from "./traced-log.ts";

/** The students' first tries at a skill, or their second, and so on. */
export interface CurvePoint {
  readonly students: number;
  /** The share right, with Wilson's 90% interval. */
  readonly observed: number;
  readonly low: number;
  readonly high: number;
  /** The mean chance that the model gave those answers. */
  readonly fitted: number;
  /**
   * The mean chance in the skill of all who began it, with those who have stopped as they were then.
   * The weak practise longest, so `observed` can fall while every student gains. It is null where a
   * gain cannot be told from the items.
   */
  readonly everyone: number | null;
}

export function learningCurve(
  model: LearningModel,
  traced: TracedLog,
  skill: number,
  mostTries = Infinity,
): CurvePoint[] {
  const { isSeparable } = gainEvidence(model)[skill];
  const all = traced.runs[skill];
  const points = [];
  let [going, stopped] = [all, 0];
  for (let done = 0; going.length > 0 && done < mostTries; done++) {
    const answers = going.map((run) => run.answers[done]);
    const observed = shareAmong(traced, answers);
    points.push({
      students: going.length,
      observed,
      ...wilson(observed, going.length),
      fitted: mean(answers.map((at) => traced.expected[at])),
      everyone: isSeparable
        ? going.reduce((total, run) => total + run.chances[done], stopped) / all.length
        : null,
    });
    for (const run of going) if (run.answers.length === done + 1) stopped += run.chances[done + 1];
    going = going.filter((run) => run.answers.length > done + 1);
  }
  return points;
}
