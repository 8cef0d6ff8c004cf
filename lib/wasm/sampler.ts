import { LANES, packStudent, type Records } from "./records.ts";
import type { Core, Region } from "./core.ts";
import type { ItemParameters, Population } from "./parameters.ts";
import { type ScoringKernels, ScoringTables } from "./scorer.ts";

/** Steps that each of a student's four chains keeps, unless the caller settles for fewer. */
export const FULL_STEPS = 128;

/** Finds one student's posterior at a time, against fixed items, and answers questions about it. */
export class Sampler {
  readonly #tables: ScoringTables;
  readonly #scorer: number;
  readonly #draws: Region<Float32Array>;
  readonly #results: Region<Float32Array>;
  readonly #forgetAnswers: () => void;
  #answers = 0;

  constructor(
    items: ItemParameters,
    population: Population,
    { steps = FULL_STEPS, ...options }: { steps?: number; core?: Core<ScoringKernels> } = {},
  ) {
    const { core, bank } = this.#tables = new ScoringTables(items, population, steps, options.core);
    ({ struct: this.#scorer, draws: this.#draws } = this.#tables.layOutScorer(items.slope.length));
    this.#results = core.allocate(Float32Array, LANES * Math.max(steps, bank.levels.skills));
    this.#forgetAnswers = core.mark();
  }

  /** Finds the posterior of one student of `records`. The other methods speak of the last found. */
  draw(records: Records, student: number): void {
    const { core } = this.#tables;
    this.#forgetAnswers();
    this.#answers = packStudent(core, records, student);
    core.kernels.findPosterior(
      this.#scorer,
      this.#answers,
      0,
      this.#tables.populationOf(records, student),
    );
  }

  /** P(correct) on an item. */
  chance(item: number): number {
    return this.#tables.core.kernels.scorerChance(this.#scorer, item);
  }

  /** P(correct) on an item that the student answered, had that one answer been unknown. */
  leftOutChance(item: number, correct: number, weight = 1): number {
    return this.#tables.core.kernels.scorerLeftOutChance(this.#scorer, item, correct, weight);
  }

  /** P(correct) on an item for each draw, in the order of `skillDraws`. */
  chanceDraws(item: number): Float32Array {
    return this.chanceSum([item], [1]);
  }

  /** Σ_i weights[i] · P(correct) on items[i], for each draw. */
  chanceSum(items: readonly number[], weights: readonly number[]): Float32Array {
    const { scorerAddChances } = this.#tables.core.kernels;
    const length = this.drawCount();
    const totals = this.#results.view().fill(0);
    for (let at = 0; at < items.length; at++) {
      scorerAddChances(this.#scorer, items[at], weights[at], this.#results.pointer);
    }
    return totals.slice(0, length);
  }

  /** One skill's level in each draw, or in those at `picks`. */
  skillDraws(skill: number, picks?: readonly number[]): Float32Array {
    const count = this.drawCount();
    const levels = new Float32Array(picks?.length ?? count);
    const draws = this.#draws.view();
    const stride = this.#tables.bank.levels.skillOf.length;
    for (let at = 0; at < levels.length; at++) {
      const draw = picks ? picks[at] : at;
      levels[at] = draws[LANES * ((draw >> 2) * stride + skill) + (draw & 3)];
    }
    return levels;
  }

  /** [skills][mean, variance, third central moment, unused] */
  moments(): Float32Array {
    const { core, bank } = this.#tables;
    core.kernels.scorerMoments(this.#scorer, this.#results.pointer);
    return this.#results.view().slice(0, 4 * bank.levels.skills);
  }

  /** Where a grid gave the posterior, the chains run only once draws are asked for. */
  drawCount(): number {
    return LANES * this.#tables.core.kernels.keptDraws(this.#scorer, this.#answers, 0);
  }
}
