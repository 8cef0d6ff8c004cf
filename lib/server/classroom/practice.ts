// A learner's work on variants. Each call may be repeated safely. None awaits between reading and
// writing, so two requests cannot both take a variant's first attempt.
import { type BankExercise, type Problem, secretSeed } from "../../banks/bank.ts";
import type { DatabaseSync } from "node:sqlite";
import { REST_MS, solves, underMendedKey } from "../../classroom/history.ts";
import type { Answer, Html, Prompt, Solution, Verdict } from "../../banks/protocol.ts";
import { quoted } from "../../text/wording.ts";
import { Refusal } from "../http.ts";
import type { AttemptRecord, AttemptStore, VariantRecord } from "../store/attempts.ts";
import { transaction } from "../store/database.ts";
import type { Flusher } from "../store/flusher.ts";
import type { Learner } from "./roster.ts";

/** What a learner may see of a variant. */
export interface OpenVariant {
  readonly id: number;
  readonly prompt: Prompt;
  /** The hints that were already shown. */
  readonly hints: Html[];
}

export const MOST_ATTEMPTS = 30;
const CACHED_PROBLEMS = 2000;

export class Practice {
  /** By variant, oldest first. Some exercises search for their numbers, which takes a while. */
  readonly #problems = new Map<number, { problem: Problem; prompt: Prompt }>();

  constructor(
    private readonly database: DatabaseSync,
    private readonly store: AttemptStore,
    private readonly flusher: Flusher,
  ) {}

  /**
   * The learner's unfinished variant of an exercise, by default the suggested one, or else a new
   * variant. They leave the variant `instead`.
   */
  open(learner: Learner, wanted?: string, instead?: number): OpenVariant {
    if (wanted !== undefined) exerciseFor(learner, wanted);
    const left = instead === undefined ? undefined : this.store.variant(learner.id, instead);
    if (left) this.leave(learner);
    if (left && learner.group.curriculum.exercise(left.exercise)?.fixed) {
      learner.skipped.add(left.exercise);
    }
    const exercise = exerciseFor(learner, wanted ?? learner.suggestion?.exercise);
    let variant = this.store.latestVariant(learner.id, exercise.id);
    const isStale = variant && (variant.id === instead || isOutdated(variant, exercise));
    this.leave(learner, isStale ? undefined : variant?.id);
    const attempts = variant ? this.#attemptsAt(learner, variant) : [];
    // Without a new variant, coming back to a missed question could never count.
    const hasRested = !exercise.varies && Date.now() - (attempts.at(-1)?.at ?? Infinity) >= REST_MS;
    const isOver = variant?.revealed || attempts.some(({ correct }) => correct) || hasRested;
    if (!variant || isOver || isStale) {
      if (variant && attempts.length === 0) this.store.removeVariant(variant.id);
      variant = this.store.addVariant(learner.id, exercise, secretSeed(), Date.now());
    }
    const { problem, prompt } = this.#drawn(learner, variant);
    const hints = Array.from({ length: variant.hints }, (_, index) => problem.hint(index)!);
    return { id: variant.id, prompt, hints };
  }

  /** The same answer to the same variant is one attempt, however often it is sent. */
  async answer(learner: Learner, variant: VariantRecord, given: Answer): Promise<Verdict> {
    const { problem, prompt } = this.#drawn(learner, variant);
    const verdict = problem.grade(given);
    if (verdict.outcome === "unreadable") return verdict;
    const answer = JSON.stringify(
      Object.fromEntries(prompt.fields.map(({ name }) => [name, given[name].trim()])),
    );
    const earlier = this.#attemptsAt(learner, variant);
    if (!earlier.some((attempt) => attempt.answer === answer)) {
      if (earlier.some(solves)) {
        const isMended = !this.store.atVariant(variant.id).some(solves);
        const news = isMended
          ? "The key has been corrected, and your earlier answer was right."
          : "You have solved this.";
        throw new Refusal(409, `${news} Go on to another.`);
      }
      if (earlier.length >= MOST_ATTEMPTS) {
        throw new Refusal(409, "That is enough tries. Read the solution, or go on to another.");
      }
      const afterSolution = variant.revealed === 1 ||
        learner.solutionWait(variant.exercise, variant.version) > 0;
      const attempt = { ...attemptAfter(earlier, variant, answer, verdict), afterSolution };
      this.store.addAttempt(attempt);
      learner.note(attempt);
    }
    await this.flusher.flush();
    return verdict;
  }

  /** Hints come in order, from 0. */
  async hint(learner: Learner, variant: VariantRecord, index: number): Promise<Html> {
    const hint = index <= variant.hints
      ? this.#drawn(learner, variant).problem.hint(index)
      : undefined;
    if (hint === undefined) throw new Refusal(404, "There is no such hint, or not yet.");
    if (index === variant.hints) this.store.saveHints(variant.id, index + 1);
    await this.flusher.flush();
    return hint;
  }

  /** Asking before any answer is giving up, which is a wrong response. */
  async solution(learner: Learner, variant: VariantRecord): Promise<Solution> {
    const isUnanswered = this.store.atVariant(variant.id).length === 0;
    const givingUp = isUnanswered && attemptAfter([], variant, null);
    transaction(this.database, () => {
      if (givingUp) this.store.addAttempt(givingUp);
      this.store.reveal(variant.id, Date.now());
    });
    if (givingUp) learner.note(givingUp);
    const { problem } = this.#drawn(learner, variant);
    await this.flusher.flush();
    return problem.solution();
  }

  /** Another learner's variant is refused just like one that does not exist. */
  variant(learner: Learner, id: string): VariantRecord {
    const variant = /^\d{1,15}$/.test(id) && this.store.variant(learner.id, Number(id));
    if (variant && learner.group.curriculum.itemOf(variant.exercise) !== undefined) return variant;
    throw new Refusal(404, "This question is no longer open. Go on to another.");
  }

  /** Leaving after a hint and no answer is giving up. They stay at the variant `staying`. */
  leave(learner: Learner, staying?: number): void {
    for (const variant of this.store.hintedOnly(learner.id)) {
      if (variant.id === staying || !learner.group.curriculum.exercise(variant.exercise)) continue;
      const attempt = attemptAfter([], variant, null);
      this.store.addAttempt(attempt);
      learner.note(attempt);
    }
  }

  #attemptsAt({ group }: Learner, variant: VariantRecord): AttemptRecord[] {
    const exercise = group.curriculum.exercise(variant.exercise);
    return this.store.atVariant(variant.id).map((attempt) => underMendedKey(attempt, exercise));
  }

  #drawn(
    learner: Learner,
    { id, exercise, version, seed }: VariantRecord,
  ): { problem: Problem; prompt: Prompt } {
    let drawn = this.#problems.get(id);
    if (drawn) return drawn;
    const { draw, varies } = exerciseFor(learner, exercise);
    const problem = draw(version, seed);
    drawn = { problem, prompt: problem.prompt() };
    // A teacher's question is quick to draw, and its key may be mended at any time.
    if (varies) this.#problems.set(id, drawn);
    if (this.#problems.size > CACHED_PROBLEMS) {
      this.#problems.delete(this.#problems.keys().next().value!);
    }
    return drawn;
  }
}

function exerciseFor({ group: { curriculum } }: Learner, id?: string): BankExercise {
  if (id === undefined) throw new Refusal(404, "This class has no questions yet.");
  const exercise = curriculum.exercise(id);
  if (exercise) return exercise;
  throw new Refusal(404, `There is no exercise ${quoted(id)}.`);
}

/** Whether the latest version would ask it otherwise, or give another solution. */
function isOutdated({ version, seed }: VariantRecord, exercise: BankExercise): boolean {
  const textOf = (problem: Problem): string =>
    JSON.stringify([problem.prompt(), problem.solution()]);
  return version !== exercise.version &&
    textOf(exercise.draw(version, seed)) !== textOf(exercise.draw(exercise.version, seed));
}

function attemptAfter(
  earlier: AttemptRecord[],
  variant: VariantRecord,
  answer: string | null,
  verdict?: Verdict,
): AttemptRecord {
  const at = Date.now();
  return {
    variant: variant.id,
    exercise: variant.exercise,
    version: variant.version,
    number: earlier.length + 1,
    answer,
    correct: verdict?.outcome === "correct",
    mistake: verdict?.outcome === "wrong" ? verdict.mistake.id : null,
    hints: variant.hints,
    afterSolution: false,
    at,
    seconds: Math.max(0, at - (earlier.at(-1)?.at ?? variant.drawnAt)) / 1000,
  };
}
