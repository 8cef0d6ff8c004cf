// A student's scores as shares of the marks, which mean the same in every fit, as levels do not.
import { ladderAt } from "../../attempts/views/steps.ts";
import { itemsOf } from "../../models/items.ts";
import { can } from "../../models/methods.ts";
import type { TestModel } from "../../models/model.ts";
import {
  drawStudent,
  familyOf,
  posteriorOf,
  stepChances,
  testChances,
} from "../../models/test/families.ts";
import { summaryItems } from "../../models/items.ts";
import { intervalOf, overallInterval } from "../../models/test/overall.ts";
import { clamp } from "../../statistics/clamp.ts";
import { grouped } from "../../statistics/grouped.ts";
import { mean, sum } from "../../statistics/moments.ts";
import { evenlySpaced } from "../scales.ts";
import type { Measure, StudentSummary } from "../summaries.ts";

type ShareSummary = Pick<StudentSummary, "overall" | "marks" | "anchorScore"> & {
  readonly chances: readonly (Measure | undefined)[];
};

/** A skill with more items is represented by this many that span its difficulties. */
const MOST_SKILL_ITEMS = 100;

/** Speaks of one student at a time: the last that was given to `draw` or `adopt`. */
export class Shares {
  readonly #model: TestModel;
  /** The items of the whole test, of each skill, and of the anchor test. */
  readonly test: readonly number[];
  readonly bySkill: readonly (readonly number[])[];
  readonly anchor?: readonly number[];
  readonly #credits = new Map<number, Float32Array>();
  #student = -1;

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

  draw(student: number): this {
    const model = this.#model;
    if (can(model, "giveIntervals")) drawStudent(model, student);
    return this.adopt(student);
  }

  /** For a student whose posterior the model's posterior holds already. */
  adopt(student: number): this {
    this.#student = student;
    this.#credits.clear();
    return this;
  }

  /** The student's scores, with `chances` on each of `skills`. A skill with no items has none. */
  summary(skills: readonly number[]): ShareSummary {
    return {
      overall: this.#right(this.test),
      ...this.#model.steps && { marks: this.#total() },
      ...this.anchor && { anchorScore: this.#right(this.anchor) },
      chances: skills.map((k) => this.bySkill[k].length ? this.#marks(this.bySkill[k]) : undefined),
    };
  }

  #total(): Measure {
    const { fullMarks, itemIds } = this.#model.responses;
    const full = fullMarks ? sum(fullMarks) : itemIds.length;
    const { estimate, low, high } = this.#marks(this.test);
    return { estimate: full * estimate, low: low && full * low, high: high && full * high };
  }

  /** The expected share of `items` with full marks. */
  #right(items: readonly number[]): Measure {
    const model = this.#model;
    if (!model.steps && !model.anchor?.steps) return this.#marks(items);
    if (can(model, "giveIntervals")) return overallInterval(posteriorOf(model), items);
    return point(mean(testChances(model, this.#student, items)));
  }

  /** The expected share of the marks on `items`. */
  #marks(items: readonly number[]): Measure {
    const draws = this.draws(items);
    return can(this.#model, "giveIntervals") ? intervalOf(draws) : point(draws[0]);
  }

  /** That share in each draw of the posterior. A model without one has a single draw. */
  draws(items: readonly number[]): Float32Array {
    const worth = items.map((item) => this.#model.responses.fullMarks?.[item] ?? 1);
    const total = sum(worth);
    const shares = new Float32Array(this.#creditDraws(items[0]).length);
    items.forEach((item, at) => addScaled(shares, this.#creditDraws(item), worth[at] / total));
    return this.#centred(shares, items);
  }

  /** Where the mean is known exactly, it replaces the draws'. Their error would be much the same for every student. */
  #centred(shares: Float32Array, items: readonly number[]): Float32Array {
    const model = this.#model;
    if (!posteriorOf(model).hasExactChances || model.steps || model.anchor?.steps) return shares;
    const error = mean(shares) - mean(items.map((item) => posteriorOf(model).chance(item)));
    for (let at = 0; at < shares.length; at++) shares[at] = clamp(shares[at] - error, 0, 1);
    return shares;
  }

  #creditDraws(item: number): Float32Array {
    if (!this.#credits.has(item)) this.#credits.set(item, this.#drawCredits(item));
    return this.#credits.get(item)!;
  }

  #drawCredits(item: number): Float32Array {
    const model = this.#model;
    if (can(model, "giveIntervals")) {
      const hasSteps = model.steps ?? model.anchor?.steps;
      return posteriorOf(model).ofSkills[hasSteps ? "creditDraws" : "chanceDraws"](item);
    }
    const [reaches] = stepChances(model, this.#student, [item]);
    const earned = ladderAt(model.steps, item)
      .map(({ earned }, step) => earned * (reaches[step] - (reaches[step + 1] ?? 0)));
    return Float32Array.of(sum(earned));
  }
}

function addScaled(totals: Float32Array, values: Float32Array, scale: number): void {
  for (let at = 0; at < totals.length; at++) totals[at] += scale * values[at];
}

function point(estimate: number): Measure {
  return { estimate, low: null, high: null };
}
