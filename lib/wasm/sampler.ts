import { LANES, packSingly, type Records } from "./records.ts";
import type { Region } from "./core.ts";
import type { ItemParameters, Population } from "./parameters.ts";
import { ScoringTables } from "./scorer.ts";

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

  constructor(items: ItemParameters, population: Population, { steps = FULL_STEPS } = {}) {
    const { core, bank } = this.#tables = new ScoringTables(items, population, steps, false);
    ({ struct: this.#scorer, draws: this.#draws } = this.#tables.layOutScorer());
    this.#results = core.allocate(Float32Array, LANES * Math.max(steps, bank.levels.skills));
    this.#forgetAnswers = core.mark();
  }

  /** Finds the posterior of one student of `records`. The other methods speak of the last found. */
  draw(records: Records, student: number): void {
    const { core } = this.#tables;
    this.#forgetAnswers();
    this.#answers = packSingly(core, records, [student]).struct;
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
    const { core, bank } = this.#tables;
    const kept = this.#keptSteps();
    core.kernels.drawChances(
      bank.structs[0],
      item,
      this.#draws.pointer,
      kept,
      this.#results.pointer,
    );
    return this.#results.view().slice(0, LANES * kept);
  }

  /** One skill's level in each draw. */
  skillDraws(skill: number): Float32Array {
    const levels = new Float32Array(LANES * this.#keptSteps());
    const draws = this.#draws.view();
    const stride = this.#tables.bank.levels.skillOf.length;
    for (let at = 0; at < levels.length; at++) {
      levels[at] = draws[LANES * ((at >> 2) * stride + skill) + (at & 3)];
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
  #keptSteps(): number {
    return this.#tables.core.kernels.keptDraws(this.#scorer, this.#answers, 0);
  }
}
