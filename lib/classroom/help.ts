// Whom a teacher should walk over to.
import { OTHER_MISTAKE } from "../banks/bank.ts";
import { type Attempt, type History, solves } from "./history.ts";

export interface Need {
  /** Higher is more pressing. */
  readonly urgency: number;
  readonly reason: string;
  /** A mistake that the learner has just made more than once. */
  readonly habit: string | null;
}

/** A learner who has answered within this time is at work. */
export const ACTIVE_MS = 10 * 60 * 1000;
const FAILURES_IN_A_ROW = 3;
const RESPONSE_SPAN = 5;
const WRONG_IN_SPAN = 4;

export function isActive({ recent }: History, now: number): boolean {
  return recent.length > 0 && now - recent.at(-1)!.at <= ACTIVE_MS;
}

export function needOf(history: History, now: number): Need | null {
  if (!isActive(history, now)) return null;
  const recent = history.recent.filter(({ at }) => now - at <= 3 * ACTIVE_MS);
  const failures = recent.slice(recent.findLastIndex(solves) + 1);
  if (failures.length >= FAILURES_IN_A_ROW) {
    const { exercise } = failures.at(-1)!;
    const place = failures.every((attempt) => attempt.exercise === exercise) ? "on" : "lately on";
    const { title } = history.curriculum.exercise(exercise)!;
    const reason = `${failures.length} misses in a row, ${place} “${title}”`;
    return { urgency: failures.length, reason, habit: habitIn(history, failures) };
  }
  const wrong = history.responses.slice(-RESPONSE_SPAN).filter(({ right }) => !right).length;
  if (wrong < WRONG_IN_SPAN || history.responses.at(-1)!.right) return null;
  const span = Math.min(RESPONSE_SPAN, history.responses.length);
  const reason = `Not right first time on ${wrong} of the last ${span} exercises`;
  return { urgency: wrong / RESPONSE_SPAN, reason, habit: habitIn(history, recent) };
}

function habitIn(history: History, attempts: Attempt[]): string | null {
  const named = attempts.filter(({ mistake }) => mistake && mistake !== OTHER_MISTAKE);
  const mistakes = named.map(({ mistake }) => mistake);
  const repeated = named.findLast(({ mistake }, at) => mistakes.indexOf(mistake) < at);
  return repeated
    ? history.curriculum.exercise(repeated.exercise)!.nameMistake(repeated.mistake!)
    : null;
}
