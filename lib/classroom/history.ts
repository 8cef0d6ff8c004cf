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

const RECENT_ATTEMPTS = 12;
/** A question that never varies says nothing new until its answer may have been forgotten. */
export const REST_MS = 10 * 60 * 1000;

export function solves({ correct, afterSolution }: Attempt): boolean {
  return correct && !afterSolution;
}

/** Only a variant's first attempt is a response, and it is right only if it was unaided. */
export function responseOf(attempt: Attempt): boolean | undefined {
  return attempt.number > 1 ? undefined : solves(attempt) && attempt.hints === 0;
}

/** One learner's attempts, summed up as they arrive so that no page has to read them all. */
export class History {
  readonly responses: Response[] = [];
  /** The responses, under mended keys, but for those that repeat a fixed question within `REST_MS`. */
  readonly evidence: Response[] = [];
  /** By item; undefined where untried. */
  readonly byItem: (ExerciseRecord | undefined)[];
  /** By skill: whether each piece of evidence on it was right. */
  readonly bySkill: boolean[][];
  /** How often each recognised mistake was made, by item. */
  readonly mistakes = new Map<string, Map<number, number>>();
  /** The latest attempts, oldest first, with every miss since the last success. */
  readonly recent: Attempt[] = [];
  /** By item of a fixed question: the first attempt at its latest version. */
  readonly firstTries = new Map<number, Attempt>();
  attempts = 0;
  /** By item of a fixed question: the last attempt at it. */
  readonly #lastAttempt = new Map<number, Attempt>();

  constructor(readonly curriculum: Curriculum) {
    this.byItem = curriculum.needs.map(() => undefined);
    this.bySkill = curriculum.skills.map(() => []);
  }

  /** Passes over an attempt at an exercise that the class no longer has. */
  add(attempt: Attempt): void {
    const item = this.curriculum.itemOf(attempt.exercise);
    if (item === undefined) return;
    this.attempts++;
    const exercise = this.curriculum.exercises[item];
    const isRepeat = this.isResting(item, attempt.at, attempt.version);
    if (!exercise.varies) this.#lastAttempt.set(item, attempt);
    if (attempt.afterSolution && attempt.number > 1) return;
    this.recent.push(attempt);
    if (solves(attempt)) this.recent.splice(0, this.recent.length - RECENT_ATTEMPTS);
    const mended = underMendedKey(attempt, exercise);
    if (mended.mistake && mended.mistake !== OTHER_MISTAKE) {
      const counts = this.mistakes.get(mended.mistake) ?? new Map<number, number>();
      this.mistakes.set(mended.mistake, counts.set(item, (counts.get(item) ?? 0) + 1));
    }
    const record = this.byItem[item] ??= { responses: [], everSolved: false };
    record.everSolved ||= solves(attempt);
    const right = responseOf(attempt);
    if (right === undefined) return;
    this.responses.push({ item, right, at: attempt.at });
    record.responses.push(right);
    if (!exercise.varies && attempt.version === exercise.version && !this.firstTries.has(item)) {
      this.firstTries.set(item, attempt);
    }
    if (!isRepeat) this.#addEvidence({ item, right: responseOf(mended)!, at: attempt.at });
  }

  state(item: number): State | null {
    const record = this.byItem[item];
    return record ? stateOf(record) : null;
  }

  /** Whether a response to this item at `now` would not be evidence. */
  isResting(item: number, now: number, version = this.curriculum.exercises[item].version): boolean {
    const last = this.#lastAttempt.get(item);
    return last?.version === version && now - last.at < REST_MS;
  }

  #addEvidence(response: Response): void {
    this.evidence.push(response);
    for (const skill of this.curriculum.needs[response.item]) {
      this.bySkill[skill].push(response.right);
    }
  }
}

/**
 * An answer as the latest version grades it, if that asks exactly the same. Otherwise a wrong key
 * would count against those who knew better, even once it was mended.
 */
function underMendedKey(attempt: Attempt, { varies, version, draw }: BankExercise): Attempt {
  if (varies || attempt.version === version || attempt.answer === null) return attempt;
  const [asked, asks] = [attempt.version, version].map((number) => {
    const { paragraphs, fields } = draw(number, 1).prompt();
    return JSON.stringify([paragraphs, fields]);
  });
  const verdict = draw(version, 1).grade(JSON.parse(attempt.answer));
  if (asked !== asks || verdict.outcome === "unreadable") return attempt;
  const mistake = verdict.outcome === "wrong" ? verdict.mistake.id : null;
  return { ...attempt, correct: verdict.outcome === "correct", mistake };
}
