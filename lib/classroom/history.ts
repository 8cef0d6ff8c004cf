import type { MistakeId } from "../course/mistakes.ts";
import { COURSE_Q, itemOf } from "./items.ts";
import { type State, stateOf, type Tally } from "./states.ts";

/** One graded answer, or giving up on a variant by asking for its solution before answering. */
export interface Attempt {
  readonly exercise: string;
  /** 1 for a variant's first attempt. */
  readonly number: number;
  readonly correct: boolean;
  readonly mistake: MistakeId | null;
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
}

const RECENT_ATTEMPTS = 12;

export function solves({ correct, afterSolution }: Attempt): boolean {
  return correct && !afterSolution;
}

/** Only a variant's first attempt is a response, and it is right only if it was unaided. */
export function responseOf(attempt: Attempt): Response | undefined {
  const item = itemOf(attempt.exercise);
  if (attempt.number > 1 || item === undefined) return undefined;
  return { item, right: solves(attempt) && attempt.hints === 0 };
}

export function packResponses(responses: readonly Response[]): Uint16Array {
  return new Uint16Array(responses.map(({ item, right }) => 2 * item + Number(right)));
}

export function unpackResponses(packed: Uint16Array): Response[] {
  return Array.from(packed, (code) => ({ item: code >> 1, right: code % 2 === 1 }));
}

/** One learner's attempts, summed up as they arrive so that no page has to read them all. */
export class History {
  readonly responses: Response[] = [];
  /** By item; undefined where untried. */
  readonly tallies: (Tally | undefined)[] = COURSE_Q.needs.map(() => undefined);
  /** By skill: whether each response that needed it was right. */
  readonly bySkill: boolean[][] = COURSE_Q.skills.map(() => []);
  /** How often each mistake was made, by item. */
  readonly mistakes = new Map<MistakeId, Map<number, number>>();
  /** The latest attempts, oldest first. */
  readonly recent: Attempt[] = [];
  attempts = 0;

  /** Passes over an attempt at an exercise that the course no longer has. */
  add(attempt: Attempt): void {
    const item = itemOf(attempt.exercise);
    if (item === undefined) return;
    this.attempts++;
    if (attempt.afterSolution && attempt.number > 1) return;
    if (this.recent.push(attempt) > RECENT_ATTEMPTS) this.recent.shift();
    if (attempt.mistake) this.#countMistake(attempt.mistake, item);

    const tally = this.tallies[item] ??= { responses: [], everSolved: false };
    tally.everSolved ||= solves(attempt);
    const response = responseOf(attempt);
    if (response === undefined) return;
    this.responses.push(response);
    tally.responses.push(response.right);
    for (const skill of COURSE_Q.needs[item]) this.bySkill[skill].push(response.right);
  }

  state(item: number): State | null {
    const tally = this.tallies[item];
    return tally ? stateOf(tally) : null;
  }

  #countMistake(mistake: MistakeId, item: number): void {
    const counts = this.mistakes.get(mistake) ?? new Map<number, number>();
    this.mistakes.set(mistake, counts.set(item, (counts.get(item) ?? 0) + 1));
  }
}
