// A baseline's chance in a skill. Its own cannot pass 1 − slip, or rises with wrong answers, so it
// is mixed with the same regimes as the tracer's. Predictions and levels stay the published model's.
import { dot } from "../../../statistics/moments.ts";
import { sigmoid } from "../../../wasm/exact-math.ts";
import { DRIFT, REGIMES } from "../regimes.ts";
import type { Bounded, LiveStudent, Question, Tracer } from "../types.ts";
import { exactly } from "./points.ts";

interface Mixture {
  readonly weights: readonly number[];
  readonly levels: readonly number[];
  /** After a right answer, the chance before it, which it does not lower. */
  readonly floor: number;
}

const AT_FIRST: Mixture = { weights: REGIMES.start, levels: REGIMES.level, floor: 0 };
const COUNT = 4;

class MixedStudent implements LiveStudent {
  readonly #own: LiveStudent;
  readonly #mixtures: Map<number, Mixture>;

  constructor(own: LiveStudent, mixtures = new Map<number, Mixture>()) {
    this.#own = own;
    this.#mixtures = mixtures;
  }

  chance(question: Question): number {
    return this.#own.chance(question);
  }

  answer(question: Question, credit: number): number {
    const correct = Math.floor(credit);
    for (const skill of question.skills) {
      const { weights, levels } = this.#mixtures.get(skill) ?? AT_FIRST;
      const chances = this.#chances(skill, levels);
      const mixed = dot(weights, chances);
      const ratios = chances.map((chance) => correct ? chance / mixed : (1 - chance) / (1 - mixed));
      this.#mixtures.set(skill, {
        weights: weights.map((own, at) =>
          (1 - DRIFT) * own * ratios[at] + DRIFT * REGIMES.drift[at]
        ),
        levels: levels.map((level, at) => level + REGIMES.rate[at] * (correct - chances[at])),
        floor: correct * Math.max(mixed, this.#mixtures.get(skill)?.floor ?? 0),
      });
    }
    return this.#own.answer(question, correct);
  }

  level(skill: number): Bounded {
    return this.#own.level(skill);
  }

  skillChance(skill: number): Bounded {
    const { weights, levels, floor } = this.#mixtures.get(skill) ?? AT_FIRST;
    return exactly(Math.max(floor, dot(weights, this.#chances(skill, levels))));
  }

  copy(): LiveStudent {
    return new MixedStudent(this.#own.copy(), new Map(this.#mixtures));
  }

  save(): number[] {
    const mixtures = [...this.#mixtures]
      .flatMap(([skill, { weights, levels, floor }]) => [skill, floor, ...weights, ...levels]);
    return [this.#mixtures.size, ...mixtures, ...this.#own.save()];
  }

  #chances(skill: number, levels: readonly number[]): number[] {
    return levels.map((level, at) =>
      at > 0 ? sigmoid(level) : this.#own.skillChance(skill).estimate
    );
  }
}

export function withRegimes<Learned>(tracer: Tracer<Learned>): Tracer<Learned> {
  return {
    ...tracer,
    student(learned, saved) {
      if (!saved) return new MixedStudent(tracer.student(learned));
      let at = 1;
      const next = (length: number): number[] => saved.slice(at, at += length);
      const mixtures = Array.from({ length: saved[0] }, (): [number, Mixture] => {
        const [skill, floor] = next(2);
        return [skill, { floor, weights: next(COUNT), levels: next(COUNT) }];
      });
      return new MixedStudent(tracer.student(learned, saved.slice(at)), new Map(mixtures));
    },
    fromVersion1: (_, saved) => [0, ...saved],
  };
}
