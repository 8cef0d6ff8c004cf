// Bayesian knowledge tracing (Corbett and Anderson, 1995). With L the chance that a skill is known:
//
//     P(correct) = L (1 − slip) + (1 − L) guess
//     L ← L′ (1 − forget) + (1 − L′) learn,   where L′ is L given the answer, by Bayes' rule
//
// An answer with several skills counts in each of them, and its chance is the mean of theirs.
import { clamp } from "../../../statistics/clamp.ts";
import { BKT_PARAMETERS, type BktParameter, byParameter } from "../../../wasm/baselines/bkt.ts";
import { logit } from "../../../wasm/exact-math.ts";
import type { Bounded, LiveStudent, Question, Tracer } from "../types.ts";
import { exactly, levelAt } from "./points.ts";

/** Each has a value for every skill, and then one for a skill that is new to the model. */
export type Bkt = Readonly<Record<BktParameter, Float64Array>>;

/** Rounding must never make a student certain, or no answer could change them again. */
const LEAST_DOUBT = 1e-15;

class BktStudent implements LiveStudent {
  readonly #bkt: Bkt;
  /** L, for each skill that was met. */
  readonly #known = new Map<number, number>();

  constructor(bkt: Bkt, saved: readonly number[] = []) {
    this.#bkt = bkt;
    for (let at = 0; at < saved.length; at += 2) this.#known.set(saved[at], saved[at + 1]);
  }

  chance({ skills }: Question): number {
    let total = 0;
    for (const skill of skills) total += this.#chanceIn(skill);
    return total / skills.length;
  }

  answer(question: Question, credit: number): number {
    const correct = Math.floor(credit);
    const chance = this.chance(question);
    const { learn, forget, slip } = this.#bkt;
    for (const skill of question.skills) {
      const [row, own] = [rowOf(this.#bkt, skill), this.#chanceIn(skill)];
      const given = this.#knownIn(skill) *
        (correct ? (1 - slip[row]) / own : slip[row] / (1 - own));
      const next = given * (1 - forget[row]) + (1 - given) * learn[row];
      this.#known.set(skill, clamp(next, LEAST_DOUBT, 1 - LEAST_DOUBT));
    }
    return chance;
  }

  level(skill: number): Bounded {
    return levelAt(logit(this.#knownIn(skill)));
  }

  skillChance(skill: number): Bounded {
    return exactly(this.#chanceIn(skill));
  }

  copy(): LiveStudent {
    return new BktStudent(this.#bkt, this.save());
  }

  save(): number[] {
    return [...this.#known].flat();
  }

  #knownIn(skill: number): number {
    return this.#known.get(skill) ?? this.#bkt.prior[rowOf(this.#bkt, skill)];
  }

  #chanceIn(skill: number): number {
    const [row, known] = [rowOf(this.#bkt, skill), this.#knownIn(skill)];
    return known * (1 - this.#bkt.slip[row]) + (1 - known) * this.#bkt.guess[row];
  }
}

function rowOf({ prior }: Bkt, skill: number): number {
  return Math.min(skill, prior.length - 1);
}

export const BKT: Tracer<Bkt> = {
  student: (bkt, saved) => new BktStudent(bkt, saved),
  check(bkt, { skills }): void {
    for (const name of BKT_PARAMETERS) {
      const isChance = (value: number): boolean =>
        value < 1 && (value > 0 || name === "forget" && value === 0);
      if (bkt[name]?.length === skills + 1 && bkt[name].every(isChance)) continue;
      throw new Error(`its values of ${name} are not a chance for each skill`);
    }
  },
  shape(bkt, { skills }) {
    const meanOf = (values: Float64Array): number =>
      skills.reduce((total, skill) => total + values[rowOf(bkt, skill)], 0) / skills.length;
    return { slope: 1, guess: meanOf(bkt.guess), slip: meanOf(bkt.slip) };
  },
  parameters: (bkt) => byParameter((name) => bkt[name].subarray(0, -1)),
};
