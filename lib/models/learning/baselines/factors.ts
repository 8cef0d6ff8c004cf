// With s a student's earlier right answers on skill k and f their wrong ones, the log-odds are
//
//     PFA (Pavlik, Cen and Koedinger, 2009):   intercept + Σ_k (β_k + γ_k s + ρ_k f)
//     LFA (Cen, Koedinger and Junker, 2006):   intercept + θ + Σ_k (β_k + γ_k (s + f))
//
// LFA's θ is followed answer by answer, so a new student needs no refit.
import { sigmoid } from "../../../wasm/exact-math.ts";
import type { Bounded, LiveStudent, Question, Tracer } from "../types.ts";
import { exactly, levelAt } from "./points.ts";

export interface Factors {
  readonly intercept: number;
  /** For each skill: β, and the gain from a right answer and from a wrong one. */
  readonly easiness: Float64Array;
  readonly success: Float64Array;
  readonly failure: Float64Array;
  /** The variance of θ before any answer. It is 0 in PFA, which has no θ. */
  readonly abilityVariance: number;
}

class FactorStudent implements LiveStudent {
  readonly #factors: Factors;
  #ability: number;
  #variance: number;
  /** For each skill that was met, its wrong and right answers. */
  readonly #counts = new Map<number, number[]>();

  constructor(factors: Factors, saved: readonly number[] = [0, factors.abilityVariance]) {
    this.#factors = factors;
    [this.#ability, this.#variance] = saved;
    for (let at = 2; at < saved.length; at += 3) {
      this.#counts.set(saved[at], saved.slice(at + 1, at + 3));
    }
  }

  chance({ skills }: Question): number {
    return sigmoid(this.#logOdds(skills));
  }

  answer(question: Question, credit: number): number {
    const correct = Math.floor(credit);
    const chance = this.chance(question);
    // One Newton step on the posterior of θ.
    this.#variance /= 1 + this.#variance * chance * (1 - chance);
    this.#ability += this.#variance * (correct - chance);
    for (const skill of question.skills) {
      if (!this.#counts.has(skill)) this.#counts.set(skill, [0, 0]);
      this.#counts.get(skill)![correct]++;
    }
    return chance;
  }

  level(skill: number): Bounded {
    return levelAt(this.#logOdds([skill]));
  }

  skillChance(skill: number): Bounded {
    return exactly(sigmoid(this.#logOdds([skill])));
  }

  copy(): LiveStudent {
    return new FactorStudent(this.#factors, this.save());
  }

  save(): number[] {
    return [this.#ability, this.#variance, ...[...this.#counts].flat(2)];
  }

  #logOdds(skills: readonly number[]): number {
    const { intercept, easiness, success, failure } = this.#factors;
    let total = intercept + this.#ability;
    for (const skill of skills) {
      if (skill >= easiness.length) continue;
      const counts = this.#counts.get(skill);
      total += easiness[skill];
      if (counts) total += failure[skill] * counts[0] + success[skill] * counts[1];
    }
    return total;
  }
}

export const PFA: Tracer<Factors> = {
  student: (factors, saved) => new FactorStudent(factors, saved),
  check({ intercept, easiness, success, failure, abilityVariance }, { skills }): void {
    const isSound = [easiness, success, failure]
      .every((values) => values?.length === skills && values.every(Number.isFinite));
    if (isSound && Number.isFinite(intercept + abilityVariance) && abilityVariance >= 0) return;
    throw new Error("its coefficients do not match its skills");
  },
  parameters: ({ intercept, easiness, success, failure }) => ({
    intercept: easiness.map(() => intercept),
    beta: easiness,
    gamma: success,
    rho: failure,
  }),
};

export const LFA: Tracer<Factors> = {
  ...PFA,
  parameters(factors): Record<string, ArrayLike<number>> {
    const { rho: _, ...others } = PFA.parameters!(factors);
    return others;
  },
};
