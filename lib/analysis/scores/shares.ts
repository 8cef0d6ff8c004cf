// A student's scores as shares of the marks, which mean the same in every fit, as levels do not.
import jStat from "jstat";
import { categoriesAt, expectedCredit } from "../../attempts/views/steps.ts";
import { itemsOf, summaryItems } from "../../models/items.ts";
import { memoised } from "../../models/memoised.ts";
import { can } from "../../models/methods.ts";
import type { TestModel } from "../../models/model.ts";
import { familyOf, posteriorOf, stepChances } from "../../models/test/families.ts";
import { ownPart } from "../../models/test/heavy-questions.ts";
import { expectedShare, intervalOf, sharesOfMarks, totalMarks } from "../../models/test/overall.ts";
import { blanksOf, scoredRecords } from "../../models/test/records.ts";
import { clamp } from "../../statistics/clamp.ts";
import { grouped } from "../../statistics/grouped.ts";
import { Random } from "../../statistics/random.ts";
import { meanOfDraws, weightedSum } from "../../wasm/draws.ts";
import { evenlySpaced } from "../scales.ts";
import type { Measure, StudentSummary } from "../summaries.ts";

export type ShareSummary = Pick<StudentSummary, "overall" | "marks" | "anchorScore"> & {
  readonly chances: readonly (Measure | undefined)[];
};

/** A skill with more items is represented by this many that span its difficulties. */
const MOST_SKILL_ITEMS = 100;

/** Speaks of one student at a time: the last that was drawn. */
export class ExpectedScores {
  readonly #model: TestModel;
  /** The items of the whole test, of each skill, and of the anchor test. */
  readonly test: readonly number[];
  readonly bySkill: readonly (readonly number[])[];
  readonly anchor?: readonly number[];
  readonly #credits = new Map<number, Float32Array>();
  readonly #weightsOf = memoised((items: readonly number[]) => sharesOfMarks(this.#model, items));
  #student = -1;
  #countsUnsure = false;

  constructor(model: TestModel) {
    this.#model = model;
    this.test = summaryItems(model);
    this.anchor = familyOf(model).anchorItems?.(model);
    const links = itemsOf(model).flatMap(({ needs }, item) =>
      needs.map((link) => ({ item, ...link }))
    )
      .sort((a, b) => a.difficulty - b.difficulty);
    const bySkill = grouped(links, ({ skill }) => skill);
    this.bySkill = model.skills.length === 1
      ? [this.test]
      : model.skills.map((_, skill) =>
        evenlySpaced(bySkill.get(skill) ?? [], MOST_SKILL_ITEMS).map(({ item }) => item)
      );
  }

  /** One of the model's students, as they are scored. */
  draw(student: number, countsUnsure = false): this {
    const model = this.#model;
    if (can(model, "giveIntervals")) {
      posteriorOf(model).draw(scoredRecords(model, countsUnsure), student);
    }
    return this.useDrawn(student, countsUnsure);
  }

  /** The same just after `drawStudent`, whose draw will do unless they have a group, blanks or a time limit. */
  redraw(student: number): this {
    const { responses, timeLimit } = this.#model;
    const differs = responses.group || timeLimit || blanksOf(responses, student).sure.length > 0;
    return differs ? this.draw(student) : this.useDrawn(student);
  }

  /** Takes whatever the model's posterior drew last for this student's. */
  useDrawn(student: number, countsUnsure = false): this {
    this.#countsUnsure = countsUnsure;
    this.#student = student;
    this.#credits.clear();
    return this;
  }

  /** The student's scores, with `chances` on each of `skills`. A skill with no items has none. */
  summary(skills: readonly number[]): ShareSummary {
    const [overall, total] = [this.#share(this.test), totalMarks(this.#model)];
    const { estimate, low, high } = overall;
    const marks = {
      estimate: total * estimate,
      low: low && total * low,
      high: high && total * high,
    };
    return {
      overall,
      ...this.#model.responses.fullMarks && { marks },
      ...this.anchor && { anchorScore: this.#share(this.anchor) },
      chances: skills.map((k) => this.bySkill[k]).map((items) =>
        items === this.test ? overall : items.length ? this.#share(items) : undefined
      ),
    };
  }

  /** The share of the marks on `items` in each draw. A model that fits points has a single draw. */
  draws(items: readonly number[]): Float32Array {
    const draws = this.drawsFromSkills(items);
    const records = scoredRecords(this.#model, this.#countsUnsure);
    const { shift, variance } = ownPart(
      this.#model,
      records,
      this.#student,
      items,
      (item) => this.#stepChances(item),
    );
    if (shift === 0 && variance === 0) return draws;
    const [noise, spread] = [normalScores(draws.length), Math.sqrt(variance)];
    return draws.map((share, at) => clamp(share + shift + spread * noise[at], 0, 1));
  }

  /** The same from the skills alone, without the student's own part in heavy questions. */
  drawsFromSkills(items: readonly number[]): Float32Array {
    const [model, posterior] = [this.#model, posteriorOf(this.#model)];
    const weights = this.#weightsOf(items);
    if (model.steps || model.anchor?.steps || !can(model, "giveIntervals")) {
      return weightedSum(items.map((item) => this.#creditsOn(item)), weights);
    }
    const shares = posterior.ofSkills.creditSum(items, weights);
    if (!posterior.hasExactChances) return shares;
    // The exact mean replaces the draws', whose error would be much the same for every student.
    const error = meanOfDraws(shares) - expectedShare(model, posterior, items);
    for (let at = 0; at < shares.length; at++) shares[at] = clamp(shares[at] - error, 0, 1);
    return shares;
  }

  #share(items: readonly number[]): Measure {
    const draws = this.draws(items);
    return draws.length > 1 ? intervalOf(draws) : { estimate: draws[0], low: null, high: null };
  }

  /** Several scales share an item, whose steps are costly to combine. */
  #creditsOn(item: number): Float32Array {
    if (!this.#credits.has(item)) this.#credits.set(item, this.#creditDraws(item));
    return this.#credits.get(item)!;
  }

  #creditDraws(item: number): Float32Array {
    const model = this.#model;
    if (can(model, "giveIntervals")) return posteriorOf(model).ofSkills.creditDraws(item);
    return Float32Array.of(
      expectedCredit(categoriesAt(model.steps, item), this.#stepChances(item)),
    );
  }

  #stepChances(item: number): number[] {
    const model = this.#model;
    if (can(model, "giveIntervals")) return posteriorOf(model).ofSkills.stepChances(item);
    const [reaches] = stepChances(model, this.#student, [item]);
    return blanksOf(model.responses, this.#student).sure.includes(item) ? reaches.fill(0) : reaches;
  }
}

const scoresByCount = new Map<number, Float32Array>();

/** The standard normal's quantiles, in an order that has nothing to do with that of the draws. */
function normalScores(count: number): Float32Array {
  if (!scoresByCount.has(count)) {
    const quantile = (_: unknown, at: number): number => jStat.normal.inv((at + 0.5) / count, 0, 1);
    scoresByCount.set(count, new Random(1).shuffle(Float32Array.from({ length: count }, quantile)));
  }
  return scoresByCount.get(count)!;
}
