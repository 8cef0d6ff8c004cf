// Learners as a tracing model follows them, and what the library's selector gives them next.

import { positionsIn } from "../attempts/views/records.ts";
import { type Progress, skillStates } from "../models/learning/progress.ts";
import { startingModel } from "../models/learning/starting-model.ts";
import { newProgress } from "../models/learning/students.ts";
import type { Question } from "../models/learning/types.ts";
import type { LearningModel } from "../models/model.ts";
import { chooseToLearn } from "../practice/learn.ts";
import type { Curriculum } from "./curriculum.ts";
import { appended, type History } from "./history.ts";
import { ENOUGH_RESPONSES, RESPONSES_FOR_MASTERY, type SkillChance } from "./skill-chance.ts";

export interface Suggestion {
  readonly exercise: string;
  readonly title: string;
  readonly reason: string;
}

/** A model, with a curriculum in its numbers. It may have been fitted before the banks changed. */
export class Profiler {
  readonly model: LearningModel;
  /** By the curriculum's items and skills. */
  readonly questions: readonly Question[];
  readonly skills: readonly number[];
  /** By the model's numbers. */
  readonly names: string[] = [];

  constructor(readonly curriculum: Curriculum, fitted?: LearningModel) {
    this.model = fitted ?? startingModel(curriculum);
    const numbers = (known: readonly string[], wanted: readonly string[]): number[] =>
      Array.from(positionsIn(known, wanted), (found, at) => found >= 0 ? found : known.length + at);
    this.skills = numbers(this.model.skills, curriculum.skills);
    this.skills.forEach((number, skill) => this.names[number] = curriculum.skills[skill]);
    this.questions = numbers(this.model.responses.itemIds, curriculum.itemIds).map((item, at) => ({
      item,
      skills: curriculum.needs[at].map((skill) => this.skills[skill]).sort((a, b) => a - b),
    }));
  }
}

/** One learner. It catches up with their history whenever it is asked anything. */
export class Profile {
  readonly #progress: Progress;
  /** By skill: its chance after each response to it. */
  readonly #growth: number[][];
  /**
   * By the model's numbers: the skills that their last response left mastered. A run of luck that
   * later answers took back leaves nothing to review.
   */
  readonly #mastered = new Set<number>();
  readonly #expected = new Map<number, number>();

  constructor(readonly profiler: Profiler, readonly history: History) {
    this.#progress = newProgress(profiler.model);
    this.#growth = new Array(profiler.skills.length).fill([]);
  }

  /** `now` is in milliseconds, and the further on it is, the more will have been forgotten. */
  skills(now: number, wanted = [...this.profiler.skills.keys()]): SkillChance[] {
    const learner = { ...this.#current(), mastered: this.#mastered };
    const numbers = wanted.map((skill) => this.profiler.skills[skill]);
    return skillStates(learner, numbers, minuteOf(now)).map(
      (found, at) => {
        const { estimate, low, high } = found.chance;
        const responses = this.history.bySkill[wanted[at]].length;
        const state = responses >= RESPONSES_FOR_MASTERY ? found.state : "learning";
        return { chance: short(estimate), low: short(low), high: short(high), responses, state };
      },
    );
  }

  growth(skill: number): readonly number[] {
    this.#current();
    return this.#growth[skill];
  }

  /** The chance that the learner had when they first met an item. */
  expectedOn(item: number): number | undefined {
    this.#current();
    return this.#expected.get(item);
  }

  /** The best of `items`, if there are any. */
  suggest(items: readonly number[], now: number): Suggestion | null {
    const { questions, skills, names, curriculum } = this.profiler;
    const rested = items.filter((item) => !this.history.isResting(item, now));
    const open = rested.length > 0 ? rested : items;
    const [chosen] = chooseToLearn({
      ...this.#current(),
      mastered: this.#mastered,
      lastAsked: rested.length > 0 ? this.#progress.lastAsked : this.#lastAsked(),
      model: { skills: names },
      candidates: open.map((item) => questions[item]),
      count: 1,
      time: minuteOf(now),
    });
    if (!chosen) return null;
    const { id, title } =
      curriculum.exercises[open.find((at) => questions[at].item === chosen.item)!];
    const responses = this.history.bySkill[skills.indexOf(chosen.skill)].length;
    const name = `“${names[chosen.skill]}”`;
    const reason = rested.length === 0
      ? "You have met every question just now. They will count towards your skills again after a break."
      : responses === 0
      ? `It starts you on ${name}, which you have not tried yet.`
      : responses < (chosen.kind === "extend" ? RESPONSES_FOR_MASTERY : ENOUGH_RESPONSES)
      ? `A few more answers will show where you stand in ${name}.`
      : chosen.reason;
    return { exercise: id, title, reason };
  }

  /** Repeats that were no evidence count here, or the same question would come for ever. */
  #lastAsked(): Map<number, number> {
    const { questions } = this.profiler;
    return new Map(this.history.responses.map(({ item }, turn) => [questions[item].item, turn]));
  }

  #current(): Progress {
    const progress = this.#progress;
    const { questions, skills, curriculum } = this.profiler;
    for (const { item, right, at } of this.history.evidence.slice(progress.answers)) {
      const chance = progress.answer(questions[item], Number(right), at / 1000);
      if (!this.#expected.has(item)) this.#expected.set(item, chance);
      for (const skill of curriculum.needs[item]) {
        const { estimate } = progress.student.skillChance(skills[skill]);
        this.#growth[skill] = appended(this.#growth[skill], short(estimate));
        const responses = this.#growth[skill].length;
        if (responses >= RESPONSES_FOR_MASTERY && estimate >= progress.mastery) {
          this.#mastered.add(skills[skill]);
        } else this.#mastered.delete(skills[skill]);
      }
    }
    return progress;
  }
}

/** In seconds. A student remembers its chances for one time, so a minute's requests share them. */
function minuteOf(now: number): number {
  return 60 * Math.floor(now / 60_000);
}

/** More digits would triple the size of a dashboard. */
function short(chance: number): number {
  return Math.floor(1000 * chance) / 1000;
}
