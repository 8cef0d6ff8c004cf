// One student's posterior at a time, by item, whatever steps of marks lie beneath.
import { type AnswerRecords, partOfRecord } from "../../attempts/views/records.ts";
import {
  categoriesAt,
  type ScoreCategories,
  stepsAt,
  stepsPassed,
  stepsReached,
} from "../../attempts/views/steps.ts";
import { mean, meanProduct } from "../../statistics/moments.ts";
import { weightedSum } from "../../wasm/draws.ts";

/**
 * A family's posterior on right and wrong answers. With partial credit each step is an item to it.
 * Each method speaks of the student who was drawn last, and every draw counts alike.
 */
export interface StepSampler {
  draw(records: AnswerRecords, student: number): void;
  chance(item: number): number;
  /** The chance on an item that the student answered, had that one answer been unknown. */
  leftOutChance(item: number, correct: number, weight: number): number;
  /** The chance in each draw, as a new array. */
  chanceDraws(item: number): Float32Array;
  /** Σ_i weights[i] · chanceDraws(items[i]) */
  chanceSum(items: readonly number[], weights: readonly number[]): Float32Array;
  drawCount(): number;
  /** A skill's level in each draw, or in those at `picks`, as a new array. */
  skillDraws(skill: number, picks?: readonly number[]): Float32Array;
  /** [skills][mean, variance, third central moment, unused] */
  moments(): Float32Array;
}

/** Each method speaks of the student who was drawn last. */
export class Posterior {
  readonly #categories?: ScoreCategories;
  readonly #sampler: StepSampler;
  /** The same student on like items in bundles new to them. True scores are taken from it, so that a bundle's effect counts as error. */
  readonly ofSkills: Posterior;

  /**
   * `hasExactChances` says that `chance` comes from a sum or a grid, free of the draws' noise.
   * `withoutBundles` shares the sampler's draws.
   */
  constructor(
    sampler: StepSampler,
    readonly hasExactChances: boolean,
    categories?: ScoreCategories,
    withoutBundles?: StepSampler,
  ) {
    this.#sampler = sampler;
    this.#categories = categories;
    this.ofSkills = withoutBundles ? new Posterior(withoutBundles, false, categories) : this;
  }

  /** Draws the posterior of one student of `records`, from their own group's population. */
  draw(records: AnswerRecords, student: number): this {
    if (this.#categories) this.#sampler.draw(this.#asSteps(records, student, this.#categories), 0);
    else this.#sampler.draw(records, student);
    return this;
  }

  #asSteps(records: AnswerRecords, student: number, categories: ScoreCategories): AnswerRecords {
    const own = partOfRecord(records, student);
    const { answer, item, correct } = stepsReached(own, categories);
    const weight = own.weight && Float32Array.from(answer, (at) => own.weight![at]);
    return { ...own, firstResponse: Uint32Array.of(0, item.length), item, correct, weight };
  }

  /** P(full marks) on an item. */
  chance(item: number): number {
    const steps = stepsAt(this.#categories, item);
    return steps.length === 1 ? this.#sampler.chance(steps[0]) : mean(this.chanceDraws(item));
  }

  /** P(full marks) on an item for each draw, in the order of `skillDraws`. */
  chanceDraws(item: number): Float32Array {
    return this.reachDraws(item).at(-1)!;
  }

  /** For each of an item's steps, the chance of passing it and all before it. */
  stepChances(item: number): number[] {
    return this.reachDraws(item).map(mean);
  }

  /** The expected share of an item's marks. */
  credit(item: number): number {
    return this.#categories ? mean(this.creditDraws(item)) : this.#sampler.chance(item);
  }

  /** The expected share of an item's marks for each draw: Σ_j P(step j passed) · what it adds. */
  creditDraws(item: number): Float32Array {
    if (!this.#categories) return this.#sampler.chanceDraws(item);
    const ownCategories = categoriesAt(this.#categories, item);
    const reaches = this.reachDraws(item);
    const credits = new Float32Array(reaches[0].length);
    reaches.forEach((reach, step) => {
      const gain = ownCategories[step].earned - (ownCategories[step - 1]?.earned ?? 0);
      for (let draw = 0; draw < credits.length; draw++) credits[draw] += gain * reach[draw];
    });
    return credits;
  }

  /** Σ_i weights[i] · creditDraws(items[i]) */
  creditSum(items: readonly number[], weights: readonly number[]): Float32Array {
    if (!this.#categories) return this.#sampler.chanceSum(items, weights);
    return weightedSum(items.map((item) => this.creditDraws(item)), weights);
  }

  /** For each draw, the chance of earning this share of an item's marks, or one in its band. */
  markDraws(item: number, credit: number): Float32Array {
    const passed = this.#categories
      ? stepsPassed(this.#categories, item, credit)
      : Math.floor(credit);
    const reaches = this.reachDraws(item);
    const chances = reaches[passed - 1] ?? new Float32Array(reaches[0].length).fill(1);
    const beyond = reaches[passed] ?? [];
    for (let draw = 0; draw < beyond.length; draw++) chances[draw] -= beyond[draw];
    return chances;
  }

  /** P(full marks) on an item that the student answered, had that one answer been unknown. */
  leftOutChance(item: number, credit: number, weight = 1): number {
    if (!this.#categories) return this.#sampler.leftOutChance(item, Math.floor(credit), weight);
    return this.leftOutStepChances(item, credit, weight).at(-1)!;
  }

  /** `stepChances` of an item that the student answered, had that one answer been unknown. */
  leftOutStepChances(item: number, credit: number, weight = 1): number[] {
    const [step, ...more] = stepsAt(this.#categories, item);
    if (more.length === 0) return [this.#sampler.leftOutChance(step, Math.floor(credit), weight)];
    // Dividing by the answer's likelihood takes it out of the posterior again.
    const importance = this.markDraws(item, credit).map((chance) =>
      Math.max(chance, 1e-7) ** -Math.min(weight, 1)
    );
    return this.reachDraws(item).map((reach) => meanProduct(reach, importance) / mean(importance));
  }

  drawCount(): number {
    return this.#sampler.drawCount();
  }

  /** One skill's level in each draw, or in those at `picks`. */
  skillDraws(skill: number, picks?: readonly number[]): Float32Array {
    return this.#sampler.skillDraws(skill, picks);
  }

  /** [skills][mean, variance, third central moment, unused] */
  moments(): Float32Array {
    return this.#sampler.moments();
  }

  /** For each of an item's steps and each draw, the chance of passing it and all before it. */
  reachDraws(item: number): Float32Array[] {
    const reaches = stepsAt(this.#categories, item).map((step) => this.#sampler.chanceDraws(step));
    for (let step = 1; step < reaches.length; step++) {
      reaches[step].forEach((chance, draw) =>
        reaches[step][draw] = chance * reaches[step - 1][draw]
      );
    }
    return reaches;
  }
}
