// Mastery and review, which depend on where a student has been as well as on where they are.
import { creditAt, questionAt } from "./sequences.ts";
import type { Bounded, LiveStudent, Question, Sequences } from "./types.ts";

/** It rounds down, so that 84.6% does not read as mastery. */
export function chanceInWords(chance: number): string {
  return `${Math.floor(100 * chance)}%`;
}

export interface SkillState {
  readonly skill: number;
  readonly chance: Bounded;
  /** `fading` was mastered and no longer is, so it is due for review. */
  readonly state: "learning" | "mastered" | "fading";
}

export interface Learner {
  readonly student: LiveStudent;
  /** The chance from which a skill is mastered. */
  readonly mastery: number;
  /** The skills that ever were. Without it, those mastered at the last answer stand in. */
  readonly mastered?: ReadonlySet<number>;
}

export function skillStates(
  { student, mastery, mastered }: Learner,
  skills: readonly number[],
  time?: number,
): SkillState[] {
  return skills.map((skill) => {
    const chance = student.skillChance(skill, time);
    if (chance.estimate >= mastery) return { skill, chance, state: "mastered" };
    const wasMastered = mastered?.has(skill) ?? student.skillChance(skill).estimate >= mastery;
    return { skill, chance, state: wasMastered ? "fading" : "learning" };
  });
}

/** A student, with what choosing their practice needs to know of their past. */
export class Progress implements Learner {
  /** For each item that was answered, how many answers came before its last. */
  readonly lastAsked = new Map<number, number>();
  readonly practised = new Set<number>();
  /** The skills that were mastered just after some answer to them. */
  readonly mastered = new Set<number>();
  answers = 0;

  constructor(readonly student: LiveStudent, readonly mastery: number) {}

  answer(question: Question, credit: number, time?: number): number {
    const chance = this.student.answer(question, credit, time);
    this.lastAsked.set(question.item, this.answers++);
    for (const skill of question.skills) {
      this.practised.add(skill);
      if (credit === 0 || this.mastered.has(skill)) continue;
      if (this.student.skillChance(skill).estimate >= this.mastery) this.mastered.add(skill);
    }
    return chance;
  }

  /** Takes in the answers of one student of the log, as far as `until`. */
  follow(log: Sequences, who: number, until = Infinity): this {
    for (let at = log.first[who]; at < log.first[who + 1]; at++) {
      if (log.time && log.time[at] > until) continue;
      this.answer(questionAt(log, at), creditAt(log, at), log.time?.[at]);
    }
    return this;
  }
}
