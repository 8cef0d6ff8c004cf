import type { AnswerRecords } from "../../../attempts/views/records.ts";
import { sum } from "../../../statistics/moments.ts";
import { log, logit, sigmoid } from "../../../wasm/exact-math.ts";
import type { StepSampler } from "../posterior.ts";
import { LatentClasses } from "./classes.ts";
import { type DinaParameters, hasAll, shareWith } from "./model.ts";

const DRAWS = 512;

/** The exact posterior over profiles. Its draws are the profiles at evenly spaced quantiles. */
export class DinaSampler implements StepSampler {
  readonly #skills: number;
  readonly #classes: LatentClasses;
  readonly #posterior: Float64Array;
  #draws?: Uint32Array;

  constructor(private readonly parameters: DinaParameters) {
    this.#skills = 31 - Math.clz32(parameters.profiles.length);
    this.#classes = new LatentClasses(parameters.needs, this.#skills);
    this.#classes.setItems(parameters);
    this.#posterior = new Float64Array(parameters.profiles.length);
  }

  draw(records: AnswerRecords, student: number): void {
    const [{ classOf, count }, posterior] = [this.#classes, this.#posterior];
    const likelihoods = new Float64Array(count);
    this.#classes.likelihoods(records, student, likelihoods);
    for (let at = 0; at < posterior.length; at++) {
      posterior[at] = this.parameters.profiles[at] * likelihoods[classOf[at]];
    }
    const total = sum(posterior);
    for (let at = 0; at < posterior.length; at++) posterior[at] /= total;
    this.#draws = undefined;
  }

  chance(item: number): number {
    return this.#chanceAt(item, shareWith(this.#posterior, this.parameters.needs[item]));
  }

  leftOutChance(item: number, correct: number, weight: number): number {
    const { needs, guess, slip } = this.parameters;
    const ratio = correct ? (1 - slip[item]) / guess[item] : slip[item] / (1 - guess[item]);
    const able = Math.min(shareWith(this.#posterior, needs[item]), 1);
    return this.#chanceAt(item, sigmoid(logit(able) - weight * log(ratio)));
  }

  chanceDraws(item: number): Float32Array {
    return this.chanceSum([item], [1]);
  }

  chanceSum(items: readonly number[], weights: readonly number[]): Float32Array {
    const { needs } = this.parameters;
    const chance = (item: number, profile: number): number =>
      this.#chanceAt(item, Number(hasAll(profile, needs[item])));
    return this.#eachDraw((profile) =>
      items.reduce((total, item, at) => total + weights[at] * chance(item, profile), 0)
    );
  }

  drawCount(): number {
    return DRAWS;
  }

  skillDraws(skill: number, picks?: readonly number[]): Float32Array {
    const levels = this.#eachDraw((profile) => profile >> skill & 1);
    return picks ? Float32Array.from(picks, (pick) => levels[pick]) : levels;
  }

  moments(): Float32Array {
    const moments = new Float32Array(4 * this.#skills);
    for (let skill = 0; skill < this.#skills; skill++) {
      const p = Math.min(shareWith(this.#posterior, 1 << skill), 1);
      moments.set([p, p * (1 - p), p * (1 - p) * (1 - 2 * p)], 4 * skill);
    }
    return moments;
  }

  /** `able` is the chance of having all that the item needs. */
  #chanceAt(item: number, able: number): number {
    const { guess, slip } = this.parameters;
    return guess[item] + (1 - guess[item] - slip[item]) * able;
  }

  #eachDraw(valueOf: (profile: number) => number): Float32Array {
    let [profile, reached] = [-1, 0];
    const draws = this.#draws ??= new Uint32Array(DRAWS).map((_, draw) => {
      while (reached < (draw + 0.5) / DRAWS) reached += this.#posterior[++profile];
      return profile;
    });
    const values = new Float32Array(DRAWS);
    for (let at = 0; at < DRAWS; at++) {
      values[at] = draws[at] === draws[at - 1] ? values[at - 1] : valueOf(draws[at]);
    }
    return values;
  }
}
