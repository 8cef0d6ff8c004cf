// Each student's chance of being above a cut, and how well the test decides that for all of them.
import type { Marks } from "../../attempts/views/marks.ts";
import { qMatrix } from "../../models/items.ts";
import { memoised } from "../../models/memoised.ts";
import { can, isLearning } from "../../models/methods.ts";
import type { SkillModel, TestModel } from "../../models/model.ts";
import { fullMarksAt } from "../../models/test/overall.ts";
import { blanksOf } from "../../models/test/records.ts";
import { type Notice, notice } from "../../notices/notice.ts";
import { clamp } from "../../statistics/clamp.ts";
import { spread } from "../../statistics/comparisons.ts";
import { weightedMean } from "../../statistics/weighted.ts";
import { say, sentences, setting } from "../../text/message.ts";
import { percent } from "../../text/wording.ts";
import { type AboveCut, decide, decidingChance, type Decision } from "../cut.ts";
import { finite } from "../diagnostics/counts.ts";
import { samplingWeightOf } from "../diagnostics/scoresheet.ts";
import { normalTail } from "../diagnostics/significance.ts";
import { marksOn } from "./marks.ts";
import { ExpectedScores } from "./shares.ts";

/** Shares of the students. */
export interface Classification {
  /** Expected to be truly above the cut, of those who are not `undecided`. */
  readonly expectedAbove: number | null;
  readonly above: number;
  readonly below: number;
  readonly tooClose: number;
  /** It hangs on whether their empty cells were asked. */
  readonly undecided: number;
  /** Of the same, expected to be placed rightly, were each put on their likelier side. */
  readonly accuracy: number | null;
}

export interface Mastery {
  readonly cut: number;
  readonly overall: Classification;
  readonly skills: readonly (Classification | null)[];
  readonly anchor?: Classification;
}

const SMOOTHING = 0.7;
/** Full marks are held in single precision, so a share that is on the cut may fall just short of it. */
const SAME_SHARE = 1e-6;

export function whyNoCut(model: Pick<SkillModel, "method">): string | undefined {
  if (isLearning(model)) return "A cut is for a test, and this is a model of learning.";
  if (can(model, "decideCuts")) return undefined;
  const cause = can(model, "giveIntervals")
    ? "takes all who have the same skills to be alike"
    : "fits points";
  return `The ${model.method} method ${cause}, so it cannot give the chance of being above a ` +
    "cut. The marginal method can.";
}

/** `scores` must have just drawn the student, and is left so. */
export function aboveCut(
  model: TestModel,
  scores: ExpectedScores,
  student: number,
  cut: number,
): AboveCut {
  const chancesWith = (countsUnsure: boolean): (number | null)[] => [
    ...[scores.test, ...scores.bySkill].map((items, scale) => {
      if (items.length === 0) return null;
      const marks = marksOn(model, student, scale > 0 ? scale - 1 : undefined, countsUnsure);
      return heldToMarks(shareAbove(scores.draws(items), cut), marks, scalesOf(model)[scale], cut);
    }),
    ...scores.anchor ? [shareAbove(scores.draws(scores.anchor), cut)] : [],
  ];
  const isAbsent = marksOn(model, student).outOf === 0;
  let chances = chancesWith(false).map((chance) => isAbsent ? null : chance);
  if (blanksOf(model.responses, student).unsure.length > 0) {
    scores.draw(student, true);
    const ifSkipped = chancesWith(true);
    chances = chances.map((chance, at) => decide(chance) === decide(ifSkipped[at]) ? chance : null);
    scores.draw(student);
  }
  const [overall, ...skills] = chances;
  const own = { overall, ...scores.anchor && { anchor: skills.pop() }, skills };
  return { ...own, decision: isAbsent ? "absent" : decide(decidingChance(own)) };
}

/** The sum of the items' full marks, and of their squares. */
interface Scale {
  total: number;
  squares: number;
}

/** The whole test's, and then each skill's. */
const scalesOf = /* @__PURE__ */ memoised((model: TestModel): Scale[] => {
  const scales = [null, ...model.skills].map(() => ({ total: 0, squares: 0 }));
  qMatrix(model).needs.forEach((skills, item) => {
    for (const scale of [-1, ...skills]) {
      scales[scale + 1].total += fullMarksAt(model, item);
      scales[scale + 1].squares += fullMarksAt(model, item) ** 2;
    }
  });
  return scales;
});

/**
 * No firm decision goes against the marks, however the questions that were not asked might have gone.
 * Where the model's would, the chance comes from the marks alone: Φ((share − cut) / error), with the
 * largest error that a student at the cut can have, √(cut (1 − cut) Σ w²) / Σ w for full marks w.
 */
function heldToMarks(chance: number, marks: Marks, { total, squares }: Scale, cut: number): number {
  const all = Math.max(total, marks.outOf);
  const [least, most] = [marks.earned / all, 1 - (marks.outOf - marks.earned) / all];
  const [decision, reached] = [decide(chance), cut - SAME_SHARE];
  const isAgainst = decision === "above"
    ? most < reached
    : decision === "below" && least >= reached;
  if (!isAgainst) return chance;
  const error = Math.sqrt(cut * (1 - cut) * squares) / total;
  return rounded(normalTail((cut - (decision === "above" ? most : least)) / error));
}

/** Further digits are noise, and could set a decision against the chance that is printed beside it. */
function rounded(chance: number): number {
  return Math.round(1000 * chance) / 1000;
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
  return rounded(above / draws.length);
}

/** The expected accuracy is the mean of max(p, 1 − p) over the students' chances p. */
export function mastery(
  model: TestModel,
  cut: number,
  chances: ReadonlyMap<number, AboveCut>,
): Mastery {
  const present = [...chances].filter(([, { decision }]) => decision !== "absent");
  const weight = present.map(([student]) => samplingWeightOf(model.responses, student));
  const classify = (chanceOf: (own: AboveCut) => number | null): Classification => {
    const all = present.map(([, own]) => chanceOf(own));
    const shareWho = (decision: Decision): number =>
      weightedMean(all.keys(), weight, (at) => Number(decide(all[at]) === decision));
    const decided = [...all.keys()].filter((at) => all[at] !== null);
    const average = (of: (chance: number) => number): number | null =>
      finite(weightedMean(decided, weight, (at) => of(all[at]!)));
    return {
      expectedAbove: average((chance) => chance),
      above: shareWho("above"),
      below: shareWho("below"),
      tooClose: shareWho("too close to call"),
      undecided: shareWho("no decision"),
      accuracy: average((chance) => Math.max(chance, 1 - chance)),
    };
  };
  return {
    cut,
    overall: classify(({ overall }) => overall),
    skills: model.skills.map((_, k) =>
      scalesOf(model)[k + 1].total > 0 ? classify((own) => own.skills[k]) : null
    ),
    ...model.anchor && { anchor: classify((own) => own.anchor!) },
  };
}

/** What the user must say before some students can be decided, if any cannot. */
export function undecidedNotices({ overall, anchor = overall }: Mastery): Notice[] {
  if (!(anchor.undecided > 0)) return [];
  const share = anchor.undecided < 0.005 ? "under 1%" : percent(anchor.undecided);
  const text = sentences(
    `There is no decision for ${share} of the students. The file does not show whether their empty`,
    "cells were skipped or never asked, and that would change it.",
    say`Train again with ${setting("blank", "wrong")} if they were skipped, or ${
      setting("blank", "missing")
    } if they were not asked.`,
  );
  return [notice("undecided", "warning", text)];
}

export function describeMastery({ cut, overall, anchor }: Mastery): string {
  const { above, below, tooClose, accuracy, expectedAbove } = anchor ?? overall;
  if (expectedAbove === null || accuracy === null) return "The cut decides nobody.";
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
