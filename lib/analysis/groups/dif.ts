// Differential item functioning: whether students with the same score fare alike in every group.
import { stepsAt, stepsPassed } from "../../attempts/views/steps.ts";
import type { TestModel } from "../../models/model.ts";
import { sum } from "../../statistics/moments.ts";
import { effectiveCount, weightedMean } from "../../statistics/weighted.ts";
import { decimal } from "../../text/decimal.ts";
import { strengthBands } from "../diagnostics/item-fit.ts";
import { type Scoresheet, takeScoresheet } from "../diagnostics/scoresheet.ts";
import {
  type Contrast,
  etsClass,
  mantelHaenszel,
  standardisedMeanDifference,
  type Stratum,
} from "./mantel-haenszel.ts";
import { FEWEST_IN_GROUP, groupMembers } from "./members.ts";

/** One item in one group, against the reference group. A figure is null with too few answers. */
export interface ItemDif {
  readonly group: string;
  /** Mantel–Haenszel Δ on the purified score. Below 0, the item is harder for this group. */
  readonly delta: number | null;
  /** The standardised mean difference, which decides the class of an item with partial credit. */
  readonly smd: number | null;
  /** A is negligible, B moderate and C large. */
  readonly class: "A" | "B" | "C" | null;
  /** Δ on the whole score. */
  readonly deltaUnpurified: number | null;
  readonly error: number | null;
  readonly p: number | null;
  readonly answers: number;
  readonly referenceAnswers: number;
  /** Each group's share of the item's marks in bands of the purified score, weakest first. */
  readonly curve: readonly { reference: number | null; focal: number | null }[];
}

const MOST_ROUNDS = 8;
/** A point on a curve needs this many answers. */
const FEWEST_IN_BAND = 5;

/** For each item, each group but the reference. */
export function difByItem(model: TestModel): ItemDif[][] {
  const { responses } = model;
  const [reference, ...focals] = groupMembers(responses, responses.studentIds.keys());
  const byGroup = focals.map((focal, at) =>
    new Comparison(model, reference, focal).describe(responses.groupIds![at + 1])
  );
  return responses.itemIds.map((_, item) => byGroup.map((items) => items[item]));
}

/** The figure that decided the class, and the class. */
export function describeDif({ delta, smd, class: size }: ItemDif): string {
  return `${smd === null ? `Δ ${decimal(delta!, 1)}` : `SMD ${decimal(smd, 2)}`}, class ${size}`;
}

/** Class A also holds differences that are large but could be chance, and those are not negligible. */
export function difVerdict({ delta, smd, class: size }: ItemDif): string | null {
  if (size === null) return null;
  if (size !== "A") return size === "B" ? "moderate" : "large";
  return etsClass({ delta: delta!, smd: smd ?? undefined, error: 0, p: 0 }) === "A"
    ? "negligible"
    : "unsure";
}

export function worksDifferently({ class: size }: ItemDif): boolean {
  return size === "B" || size === "C";
}

class Comparison {
  readonly #model: TestModel;
  readonly #sheet: Scoresheet;
  /** The sheet has this many students of the reference group first. */
  readonly #references: number;
  /** Strata for each mark of the score: 1 on a whole test of whole marks, and otherwise fewer. */
  readonly #fineness: number;

  constructor(model: TestModel, reference: readonly number[], focal: readonly number[]) {
    this.#model = model;
    this.#sheet = takeScoresheet(model, [...reference, ...focal]);
    this.#references = reference.length;
    const { item, students, fullMarks } = this.#sheet;
    const steps = model.steps?.threshold.length ?? fullMarks.length;
    const answered = item.length / (students.length * fullMarks.length);
    this.#fineness = (steps / sum(fullMarks)) * Math.min(1, 2 * answered);
  }

  /** Items that work differently taint the score, so they leave it, round by round, up to half. */
  describe(group: string): ItemDif[] {
    const items = [...this.#sheet.byItem.keys()];
    let stratumOf = this.#matching(new Set());
    const whole = items.map((item) => this.#contrast(item, stratumOf));
    let [contrasts, leftOut] = [whole, [] as number[]];
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const tainted = items.filter((item) => contrasts[item] && etsClass(contrasts[item]) !== "A")
        .sort((a, b) => Math.abs(contrasts[b]!.delta) - Math.abs(contrasts[a]!.delta))
        .slice(0, items.length >> 1).sort((a, b) => a - b);
      if (String(tainted) === String(leftOut)) break;
      leftOut = tainted;
      stratumOf = this.#matching(new Set(leftOut));
      contrasts = items.map((item) => this.#contrast(item, stratumOf));
    }
    const strength = new Float32Array(this.#sheet.item.length);
    return contrasts.map((contrast, item) => {
      const [reference, focal] = this.#split(this.#sheet.byItem[item]);
      for (const at of this.#sheet.byItem[item]) strength[at] = stratumOf(at);
      return {
        group,
        delta: contrast?.delta ?? null,
        smd: contrast?.smd ?? null,
        class: contrast ? etsClass(contrast) : null,
        deltaUnpurified: whole[item]?.delta ?? null,
        error: contrast?.error ?? null,
        p: contrast?.p ?? null,
        answers: focal.length,
        referenceAnswers: reference.length,
        curve: contrast ? this.#curve(item, strength) : [],
      };
    });
  }

  /**
   * The stratum of the student who gave an answer: their marks on that item and on all that are not
   * left out. One who skipped some is taken to beat those items' means as they beat the others'.
   */
  #matching(leftOut: ReadonlySet<number>): (at: number) => number {
    const { students, owner, item, credit, meanCredit, fullMarks } = this.#sheet;
    const [excess, marks] = [0, 1].map(() => new Float64Array(students.length));
    const excessAt = (at: number): number =>
      fullMarks[item[at]] * (credit[at] - meanCredit[item[at]]);
    for (let at = 0; at < item.length; at++) {
      if (leftOut.has(item[at])) continue;
      excess[owner[at]] += excessAt(at);
      marks[owner[at]] += fullMarks[item[at]];
    }
    const kept = [...fullMarks.keys()].filter((item) => !leftOut.has(item));
    const allMarks = sum(kept.map((item) => fullMarks[item]));
    const meanScore = sum(kept.map((item) => fullMarks[item] * meanCredit[item]));
    return (at) => {
      const own = leftOut.has(item[at]) ? fullMarks[item[at]] : 0;
      const beaten = excess[owner[at]] + (own && excessAt(at));
      const score = meanScore + own * meanCredit[item[at]] +
        (beaten * (allMarks + own)) / (marks[owner[at]] + own);
      return Math.round(score * this.#fineness + 1e-6);
    };
  }

  #contrast(item: number, stratumOf: (at: number) => number): Contrast | undefined {
    const { byItem, credit, weight } = this.#sheet;
    const { steps } = this.#model;
    const sides = this.#split(byItem[item]);
    if (sides.some(({ length }) => length < FEWEST_IN_GROUP)) return undefined;
    const outcomes = stepsAt(steps, item).length + 1;
    const strata = new Map<number, Stratum>();
    sides.forEach((answers, side) => {
      // Unequal weights are worth fewer students than there are.
      const scale = effectiveCount(answers, weight) / sum(answers.map((at) => weight[at])) || 0;
      for (const at of answers) {
        const key = stratumOf(at);
        if (!strata.has(key)) {
          strata.set(key, [new Float64Array(outcomes), new Float64Array(outcomes)]);
        }
        const passed = steps ? stepsPassed(steps, item, credit[at]) : Math.floor(credit[at]);
        strata.get(key)![side][passed] += scale * weight[at];
      }
    });
    const contrast = mantelHaenszel(strata.values());
    if (!contrast || outcomes === 2) return contrast;
    const matched = sides.flatMap((answers, side) =>
      answers.map((at) => ({ stratum: stratumOf(at), side, mark: credit[at], weight: weight[at] }))
    );
    return { ...contrast, smd: standardisedMeanDifference(matched) };
  }

  #curve(item: number, strength: Float32Array): ItemDif["curve"] {
    const { byItem, weight, credit } = this.#sheet;
    return strengthBands({ byItem, strength }, item).map((members) => {
      const [reference, focal] = this.#split(members).map((answers) =>
        answers.length < FEWEST_IN_BAND
          ? null
          : weightedMean(answers, weight, (at) => credit[at]) || 0
      );
      return { reference, focal };
    });
  }

  #split(answers: Iterable<number>): [reference: number[], focal: number[]] {
    const sides: [number[], number[]] = [[], []];
    for (const at of answers) sides[Number(this.#sheet.owner[at] >= this.#references)].push(at);
    return sides;
  }
}
