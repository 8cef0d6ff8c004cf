// What a model believes of one student at a time, by item, whatever steps lie beneath.
import { type AnswerRecords, partOfRecord } from "../../../attempts/views/records.ts";
import {
  ladderAt,
  type Ladders,
  packLadders,
  stepsAt,
  stepsPassed,
  stepsReached,
} from "../../../attempts/views/steps.ts";
import { mean, meanProduct } from "../../../statistics/moments.ts";
import { Sampler } from "../../../wasm/sampler.ts";
import type { SkillModel } from "../../model.ts";
import { packItems, unpackItems } from "../../parameters/links.ts";

type Parameters = Pick<
  SkillModel,
  "items" | "steps" | "anchor" | "population"
>;

/**
 * Each method speaks of the student who was drawn last. The items of an anchor test are numbered
 * on from the model's own.
 */
export class Belief {
  readonly #ladders?: Ladders;
  readonly #sampler: Sampler;

  constructor(model: Parameters) {
    const tests = model.anchor ? [model, model.anchor] : [model];
    const banks = tests.map(({ items, steps }) => steps?.items ?? items);
    const bank = banks.length === 1 ? banks[0] : packItems(banks.flatMap(unpackItems));
    this.#sampler = new Sampler(bank, model.population);
    if (tests.some(({ steps }) => steps)) {
      this.#ladders = packLadders(
        tests.flatMap(({ items, steps }) =>
          Array.from(items.slope, (_, item) => ladderAt(steps, item))
        ),
      );
    }
  }

  /** Draws the posterior of one student of `records`, from their own group's population. */
  draw(records: AnswerRecords, student: number): void {
    if (!this.#ladders) return this.#sampler.draw(records, student);
    const own = partOfRecord(records, student);
    const { answer, item, correct } = stepsReached(own, this.#ladders);
    const weight = own.weight && Float32Array.from(answer, (at) => own.weight![at]);
    this.#sampler.draw({
      ...own,
      firstResponse: Uint32Array.of(0, item.length),
      item,
      correct,
      weight,
    }, 0);
  }

  /** P(full marks) on an item. */
  chance(item: number): number {
    const steps = stepsAt(this.#ladders, item);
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

  /** The expected share of an item's marks for each draw: Σ_j P(step j passed) · what it adds. */
  creditDraws(item: number): Float32Array {
    const ladder = ladderAt(this.#ladders, item);
    const reaches = this.reachDraws(item);
    const credits = new Float32Array(reaches[0].length);
    reaches.forEach((reach, step) => {
      const gain = ladder[step].earned - (ladder[step - 1]?.earned ?? 0);
      for (let draw = 0; draw < credits.length; draw++) credits[draw] += gain * reach[draw];
    });
    return credits;
  }

  /** For each draw, the chance of earning this share of an item's marks, or one in its band. */
  markDraws(item: number, credit: number): Float32Array {
    const passed = this.#ladders ? stepsPassed(this.#ladders, item, credit) : Math.floor(credit);
    const reaches = this.reachDraws(item);
    const chances = reaches[passed - 1] ?? new Float32Array(reaches[0].length).fill(1);
    const beyond = reaches[passed] ?? [];
    for (let draw = 0; draw < beyond.length; draw++) chances[draw] -= beyond[draw];
    return chances;
  }

  /** P(full marks) on an item that the student answered, had that one answer been unknown. */
  leftOutChance(item: number, credit: number, weight = 1): number {
    const steps = stepsAt(this.#ladders, item);
    if (steps.length === 1) {
      return this.#sampler.leftOutChance(steps[0], Math.floor(credit), weight);
    }
    return this.leftOutStepChances(item, credit, weight).at(-1)!;
  }

  /** `stepChances` of an item that the student answered, had that one answer been unknown. */
  leftOutStepChances(item: number, credit: number, weight = 1): number[] {
    if (stepsAt(this.#ladders, item).length === 1) {
      return [this.leftOutChance(item, credit, weight)];
    }
    // Dividing by the answer's likelihood takes it out of the posterior again.
    const importance = this.markDraws(item, credit).map((chance) =>
      Math.max(chance, 1e-7) ** -Math.min(weight, 1)
    );
    return this.reachDraws(item).map((reach) => meanProduct(reach, importance) / mean(importance));
  }

  /** One skill's level in each draw. */
  skillDraws(skill: number): Float32Array {
    return this.#sampler.skillDraws(skill);
  }

  /** [skills][mean, variance, third central moment, unused] */
  moments(): Float32Array {
    return this.#sampler.moments();
  }

  /** For each of an item's steps and each draw, the chance of passing it and all before it. */
  reachDraws(item: number): Float32Array[] {
    const reaches = stepsAt(this.#ladders, item).map((step) => this.#sampler.chanceDraws(step));
    for (let step = 1; step < reaches.length; step++) {
      reaches[step].forEach((chance, draw) =>
        reaches[step][draw] = chance * reaches[step - 1][draw]
      );
    }
    return reaches;
  }
}
