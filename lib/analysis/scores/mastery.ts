// Each student's chance of being above a cut, and how well the test decides that for all of them.
import { can, isLearning } from "../../models/methods.ts";
import type { SkillModel, TestModel } from "../../models/model.ts";
import { clamp } from "../../statistics/clamp.ts";
import { spread } from "../../statistics/comparisons.ts";
import { weightedMean } from "../../statistics/weighted.ts";
import { percent } from "../../text/wording.ts";
import { type AboveCut, decide } from "../cut.ts";
import { samplingWeightOf } from "../diagnostics/scoresheet.ts";
import type { Shares } from "./shares.ts";

/** Shares of the students. */
export interface Classification {
  /** Expected to be truly above the cut. */
  readonly expectedAbove: number;
  readonly above: number;
  readonly below: number;
  readonly tooClose: number;
  /** Expected to be placed rightly, were each put on their likelier side. */
  readonly accuracy: number;
}

export interface Mastery {
  readonly cut: number;
  readonly overall: Classification;
  readonly skills: readonly (Classification | null)[];
  readonly anchor?: Classification;
}

const SMOOTHING = 0.7;

export function whyNoCut(model: Pick<SkillModel, "method">): string | undefined {
  if (isLearning(model)) return "A cut is for a test, and this is a model of learning.";
  if (can(model, "giveIntervals")) return undefined;
  return `The ${model.method} method fits points, so it cannot give the chance of being above a ` +
    "cut. The marginal method can.";
}

export function aboveCut(shares: Shares, cut: number): AboveCut {
  const chanceOn = (items: readonly number[]): number => shareAbove(shares.draws(items), cut);
  return {
    overall: chanceOn(shares.test),
    skills: shares.bySkill.map((items) => items.length > 0 ? chanceOn(items) : null),
    ...shares.anchor && { anchor: chanceOn(shares.anchor) },
  };
}

/**
 * A plain count of a few hundred draws is rough. Each is spread evenly over ±h standard deviations
 * instead, after a pull towards the mean by √(1 − h²/3) that keeps the variance (Silverman, 1986).
 */
function shareAbove(draws: Float32Array, cut: number): number {
  const { mean, sd } = spread(draws);
  const [pull, width] = [Math.sqrt(1 - SMOOTHING ** 2 / 3), 2 * SMOOTHING * sd + 1e-9];
  let above = 0;
  for (const draw of draws) above += clamp(0.5 + (mean + pull * (draw - mean) - cut) / width, 0, 1);
  // Further digits are noise, and could set a decision against the chance that is printed beside it.
  return Math.round((1000 * above) / draws.length) / 1000;
}

/** The expected accuracy is the mean of max(p, 1 − p) over the students' chances p. */
export function mastery(
  { responses, skills, anchor }: TestModel,
  cut: number,
  chances: ReadonlyMap<number, AboveCut>,
): Mastery {
  const all = [...chances.values()];
  const weight = [...chances.keys()].map((student) => samplingWeightOf(responses, student));
  const classify = (chanceOf: (own: AboveCut) => number): Classification => {
    const average = (of: (chance: number) => number | boolean): number =>
      weightedMean(all.keys(), weight, (at) => Number(of(chanceOf(all[at]))));
    return {
      expectedAbove: average((chance) => chance),
      above: average((chance) => decide(chance) === "above"),
      below: average((chance) => decide(chance) === "below"),
      tooClose: average((chance) => decide(chance) === "too close to call"),
      accuracy: average((chance) => Math.max(chance, 1 - chance)),
    };
  };
  return {
    cut,
    overall: classify(({ overall }) => overall),
    skills: skills.map((_, k) =>
      all[0].skills[k] === null ? null : classify((own) => own.skills[k]!)
    ),
    ...anchor && { anchor: classify((own) => own.anchor!) },
  };
}

export function describeMastery({ cut, overall, anchor }: Mastery): string {
  const { above, below, tooClose, accuracy, expectedAbove } = anchor ?? overall;
  const oneSided = Math.min(expectedAbove, 1 - expectedAbove) < 0.005
    ? " Nearly everyone is on one side, so this cut tells no students apart. Guesses and slips " +
      "keep true scores off 0% and 100%."
    : "";
  return `Against a cut of ${+(100 * cut).toFixed(2)}%${anchor ? " on the anchor test" : ""}, ` +
    `${percent(above)} of the students are surely above, ${percent(below)} surely below, and ${
      percent(tooClose)
    } too close to call. If each is put on their likelier side, the expected accuracy is ${
      percent(accuracy)
    }.${oneSided}`;
}
