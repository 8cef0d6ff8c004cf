// How sure an item's difficulties are. A model's `difficultySpread` takes the students and the
// item's other parameters as known; this does not. An answer is right with a chance p that averages
// over what the student's other answers leave open, and so brings the information ∇p ∇pᵀ / (p − p²)
// about all of the item's parameters together. With their priors, that is inverted for each item.
// What is uncertain about the scale, and so common to a skill's items, is added last.
import { inverse, Matrix } from "ml-matrix";
import { stepsAt } from "../../../attempts/views/steps.ts";
import { trainingRecords } from "../records.ts";
import { type Item, itemAt, unpackItems } from "./links.ts";
import { ITEM_PRIOR_SPREADS, linkMoments, priorsFrom } from "./marginal/priors.ts";
import type { MltmModel } from "./model.ts";
import { mltmPosterior } from "./posterior.ts";
import { scaleVariances, type SkillEvidence } from "./scale-errors.ts";

/** An item's information is measured on this many answers, and scaled up to the rest. */
const ENOUGH_ANSWERS = 400;
const DRAWS = 96;

interface Evidence {
  readonly item: Item;
  /** Over the difficulties, then log slope, logit guess and logit slip. */
  readonly information: Float64Array;
  answers: number;
  weight: number;
}

/** Its methods are those of `ItemErrors`. */
export class MltmItemErrors {
  readonly #model: MltmModel;
  readonly #evidence = new Map<number, Evidence>();
  readonly #totalWeight: Float64Array;
  readonly #priorVariance: number[];
  readonly #isPure: boolean;
  readonly #scaleVariance: (skill: number, level: number) => number;
  /** How many items have enough answers. */
  #satisfied = 0;

  constructor(model: MltmModel, skills: readonly SkillEvidence[]) {
    this.#model = model;
    const { item, weight, itemIds } = model.responses;
    const totals = this.#totalWeight = new Float64Array(itemIds.length);
    for (let at = 0; at < item.length; at++) totals[item[at]] += weight ? weight[at] : 1;
    this.#priorVariance = difficultyVariances(model);
    this.#isPure = model.items.slope.every((slope) => slope === 1);
    this.#scaleVariance = scaleVariances(model, skills, this.#isPure ? 0 : ITEM_PRIOR_SPREADS[0]);
  }

  wants(student: number): boolean {
    if (this.#satisfied === this.#totalWeight.length) return false;
    const { firstResponse, item } = trainingRecords(this.#model);
    return item.subarray(firstResponse[student], firstResponse[student + 1])
      .some((answered) => this.#evidenceOn(answered).answers < ENOUGH_ANSWERS);
  }

  add(student: number): void {
    if (!this.wants(student)) return;
    const { firstResponse, item, correct, weight } = trainingRecords(this.#model);
    const levels: Float32Array[] = [];
    const levelsOf = (skill: number): Float32Array =>
      levels[skill] ??= thinned(mltmPosterior(this.#model).skillDraws(skill));
    for (let at = firstResponse[student]; at < firstResponse[student + 1]; at++) {
      const evidence = this.#evidenceOn(item[at]);
      const share = weight?.[at] ?? 1;
      if (evidence.answers >= ENOUGH_ANSWERS || share === 0) continue;
      const draws = evidence.item.links.map(({ skill }) => levelsOf(skill));
      const { chance, gradient } = leftOutGradient(evidence.item, draws, correct[at], share);
      const precision = share / Math.max(chance * (1 - chance), 1e-6);
      for (let row = 0, cell = 0; row < gradient.length; row++) {
        for (const slope of gradient) {
          evidence.information[cell++] += precision * gradient[row] * slope;
        }
      }
      if (++evidence.answers === ENOUGH_ANSWERS) this.#satisfied++;
      evidence.weight += share;
    }
  }

  ofDifficulties(item: number): Map<number, number> {
    const variances = this.#variances(item);
    return new Map(
      this.#evidenceOn(item).item.links.map(({ skill, difficulty }, link) => [
        skill,
        Math.sqrt(variances[link] + this.#scaleVariance(skill, difficulty)),
      ]),
    );
  }

  /** By the delta method, from the scales on which they are fitted. */
  ofParameters(item: number): { slope?: number; guess?: number; slip?: number } {
    const { steps, anchor } = this.#model;
    if (this.#isPure || stepsAt(steps, item).length > 1 || anchor?.fixedItems.includes(item)) {
      return {};
    }
    const { slope, guess, slip } = this.#evidenceOn(item).item;
    const errors = this.#variances(item).slice(-3).map(Math.sqrt);
    return {
      slope: errors[0] * slope,
      guess: errors[1] * guess * (1 - 2 * guess),
      slip: errors[2] * slip * (1 - 2 * slip),
    };
  }

  #variances(item: number): number[] {
    const { item: { links }, information, weight } = this.#evidenceOn(item);
    const priors = [
      ...links.map(({ skill }) => 1 / this.#priorVariance[skill]),
      ...ITEM_PRIOR_SPREADS.map((spread) => 1 / spread ** 2),
    ];
    const last = (this.#isPure ? links.length : priors.length) - 1;
    if (last < 0) return [];
    const precision = Matrix.from1DArray(priors.length, priors.length, information)
      .mul(weight > 0 ? this.#totalWeight[item] / weight : 0)
      .add(Matrix.diag(priors));
    return inverse(precision.subMatrix(0, last, 0, last)).diag();
  }

  #evidenceOn(position: number): Evidence {
    if (!this.#evidence.has(position)) {
      const item = itemAt(this.#model.items, position);
      const information = new Float64Array((item.links.length + ITEM_PRIOR_SPREADS.length) ** 2);
      this.#evidence.set(position, { item, information, answers: 0, weight: 0 });
    }
    return this.#evidence.get(position)!;
  }
}

/**
 * P(correct) and its gradient, given the student's other answers. `draws` has the levels for each
 * link, from a posterior that has seen this answer: dividing by its likelihood takes it out again.
 */
export function leftOutGradient(
  { links, slope, guess, slip }: Item,
  draws: readonly Float32Array[],
  correct: number,
  weight: number,
): { chance: number; gradient: number[] } {
  const count = draws[0]?.length ?? 1;
  const rows = room(count * (links.length + 1));
  // The first row has the product for each draw, and the next −∂log product/∂θ for each link.
  rows.fill(1, 0, count);
  links.forEach(({ difficulty, gate }, link) => {
    const [levels, row] = [draws[link], count * (link + 1)];
    for (let draw = 0; draw < count; draw++) {
      const miss = 1 / (1 + Math.exp(slope * (levels[draw] - difficulty)));
      const factor = Math.max(1 - gate * miss, 1e-12);
      rows[draw] *= factor;
      rows[row + draw] = (-slope * gate * miss * (1 - miss)) / factor;
    }
  });
  let [total, passing] = [0, 0];
  const span = 1 - guess - slip;
  for (let draw = 0; draw < count; draw++) {
    const earned = span * rows[draw];
    const likelihood = Math.max(correct ? guess + earned : 1 - guess - earned, 1e-7);
    // A heavier answer is taken out only once, which keeps the division stable.
    const importance = weight < 1 ? likelihood ** -weight : 1 / likelihood;
    total += importance;
    passing += rows[draw] *= importance;
  }
  let bySlope = 0;
  const byDifficulty = links.map(({ difficulty }, link) => {
    const [levels, row] = [draws[link], count * (link + 1)];
    let [own, byMargin] = [0, 0];
    for (let draw = 0; draw < count; draw++) {
      own += rows[draw] * rows[row + draw];
      byMargin += rows[draw] * rows[row + draw] * (levels[draw] - difficulty);
    }
    bySlope -= span * byMargin / total;
    return span * own / total;
  });
  const product = passing / total;
  // Guess and slip are each half of a sigmoid.
  const [byGuess, bySlip] = [
    (1 - product) * guess * (1 - 2 * guess),
    -product * slip * (1 - 2 * slip),
  ];
  return { chance: guess + span * product, gradient: [...byDifficulty, bySlope, byGuess, bySlip] };
}

let scratch = /* @__PURE__ */ new Float64Array();

function room(length: number): Float64Array {
  return scratch.length < length ? scratch = new Float64Array(length) : scratch;
}

/** Evenly spaced steps, with all four chains of each. */
function thinned(draws: Float32Array): Float32Array {
  const stride = Math.max(1, Math.floor(draws.length / DRAWS));
  return new Float32Array(Math.min(DRAWS, draws.length))
    .map((_, at) => draws[4 * stride * (at >> 2) + (at & 3)]);
}

/** How far each skill's difficulties spread, as the estimator's own prior has it. */
function difficultyVariances({ items, skills }: MltmModel): number[] {
  const moments = linkMoments(unpackItems(items), skills.length);
  const { difficulty } = priorsFrom(moments, items.slope.length, 0);
  return skills.map((_, skill) => 1 / difficulty[2 * skill + 1]);
}
