import { type BankExercise, OTHER_MISTAKE } from "../banks/bank.ts";
import type { Curriculum } from "./curriculum.ts";
import { type ExerciseRecord, type State, stateOf } from "./states.ts";

/** One graded answer, or giving up on a variant before answering. */
export interface Attempt {
  readonly exercise: string;
  readonly version: number;
  /** 1 for a variant's first attempt. */
  readonly number: number;
  /** JSON of what was typed, by field; null where the learner gave up. */
  readonly answer: string | null;
  readonly correct: boolean;
  readonly mistake: string | null;
  /** Hints that had been shown for this variant. */
  readonly hints: number;
  /** Whether the answer could have been copied from a solution. */
  readonly afterSolution: boolean;
  /** Milliseconds since 1970. */
  readonly at: number;
}

/** What the skill model learns from. */
export interface Response {
  readonly item: number;
  readonly right: boolean;
  readonly at: number;
}

export type FirstTry = Pick<Attempt, "version" | "answer" | "correct">;

const RECENT_ATTEMPTS = 12;
/** A question that never varies says nothing new until its answer may have been forgotten. */
export const REST_MS = 10 * 60 * 1000;
/** For this long after its solution was shown, an answer to such a question earns nothing. */
export const SOLUTION_MS = 60 * 60 * 1000;

export function solves({ correct, afterSolution }: Attempt): boolean {
  return correct && !afterSolution;
}

/**
 * Only a variant's first attempt is a response, and it is right only if it was unaided. An answer
 * after the solution says nothing either way.
 */
export function responseOf(attempt: Attempt): boolean | undefined {
  if (attempt.number > 1 || attempt.afterSolution) return undefined;
  return attempt.correct && attempt.hints === 0;
}

/** A stored attempt keeps the verdict that the learner was given. All else goes by this one. */
export function underMendedKey<T extends Pick<Attempt, "version" | "answer">>(
  attempt: T,
  exercise?: BankExercise,
): T {
  const remark = attempt.answer !== null &&
    exercise?.fixed?.remark(attempt.version, attempt.answer);
  return remark ? { ...attempt, ...remark } : attempt;
}

const SHORT_LIST = 8;

/**
 * A large class has a million lists of one or two, for each of which `push` would reserve 17 places.
 * A short list is left unchanged, so lists may start as one shared empty one.
 */
export function appended<T extends number | boolean>(list: T[], value: T): T[] {
  if (list.length < SHORT_LIST) return list.concat(value);
  list.push(value);
  return list;
}

/** One learner's attempts, summed up as they arrive so that no page has to read them all. */
export class History {
  readonly responses: Response[] = [];
  /** The responses, but for those that repeat a fixed question within `REST_MS`. */
  readonly evidence: Response[] = [];
  /** The items that were tried. */
  readonly byItem = new Map<number, ExerciseRecord>();
  /** By skill: whether each piece of evidence on it was right. */
  readonly bySkill: boolean[][];
  /** How often each recognised mistake was made, by item. */
  readonly mistakes = new Map<string, Map<number, number>>();
  /** The latest attempts, oldest first, with every miss since the last success. */
  readonly recent: Attempt[] = [];
  /** By item of a fixed question: the first attempt at what it now asks. */
  readonly firstTries = new Map<number, FirstTry>();
  attempts = 0;
  /** By item of a fixed question: the last attempt, and whether its variant was solved. */
  readonly #last = new Map<number, { at: number; version: number; isSolved: boolean }>();

  constructor(readonly curriculum: Curriculum) {
    this.bySkill = new Array(curriculum.skills.length).fill([]);
  }

  /** Passes over an attempt at an exercise that the class no longer has. */
  add(stored: Attempt): void {
    const item = this.curriculum.itemOf(stored.exercise);
    if (item === undefined) return;
    this.attempts++;
    const exercise = this.curriculum.exercises[item];
    const attempt = underMendedKey(stored, exercise);
    // Only these are kept, since a large class has a hundred thousand attempts in memory.
    const { at, version, answer, correct } = attempt;
    const isRepeat = this.isResting(item, at, version);
    // A learner whom a wrong key sent on to other answers had solved it already.
    const wasSolved = attempt.number > 1 && this.#last.get(item)?.isSolved === true;
    if (exercise.fixed) {
      this.#last.set(item, { at, version, isSolved: wasSolved || solves(attempt) });
    }
    if (attempt.afterSolution || wasSolved) return;
    this.recent.push(attempt);
    if (solves(attempt)) this.recent.splice(0, this.recent.length - RECENT_ATTEMPTS);
    if (attempt.mistake && attempt.mistake !== OTHER_MISTAKE) {
      const counts = this.mistakes.get(attempt.mistake) ?? new Map<number, number>();
      this.mistakes.set(attempt.mistake, counts.set(item, (counts.get(item) ?? 0) + 1));
    }
    const record = this.byItem.get(item) ?? { responses: [], everSolved: false };
    this.byItem.set(item, record);
    record.everSolved ||= solves(attempt);
    const right = responseOf(attempt);
    if (right === undefined) return;
    const response = { item, right, at };
    this.responses.push(response);
    record.responses = appended(record.responses, right);
    const isCurrent = exercise.fixed?.markedBy(version) === exercise.version;
    if (isCurrent && !this.firstTries.has(item)) {
      this.firstTries.set(item, { version, answer, correct });
    }
    if (isRepeat) return;
    this.evidence.push(response);
    for (const skill of this.curriculum.needs[item]) {
      this.bySkill[skill] = appended(this.bySkill[skill], right);
    }
  }

  state(item: number): State | null {
    const record = this.byItem.get(item);
    return record ? stateOf(record) : null;
  }

  /** Whether there is any attempt at this fixed question, even one after its solution. */
  hasMet(item: number): boolean {
    return this.#last.has(item);
  }

  /** Whether a response to this item at `now` would not be evidence. */
  isResting(item: number, now: number, version = this.curriculum.exercises[item].version): boolean {
    const last = this.#last.get(item);
    if (!last || now - last.at >= REST_MS) return false;
    const { markedBy } = this.curriculum.exercises[item].fixed!;
    return markedBy(last.version) === markedBy(version);
  }
}
