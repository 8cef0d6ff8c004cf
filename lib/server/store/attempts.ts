import type { BankExercise } from "../../banks/bank.ts";
import type { DatabaseSync } from "node:sqlite";
import type { Attempt } from "../../classroom/history.ts";
import { statementsOf } from "./statements.ts";

/** One draw of an exercise for one learner. Its seed must never leave the server. */
export interface VariantRecord {
  readonly id: number;
  readonly exercise: string;
  readonly version: number;
  readonly seed: number;
  readonly drawnAt: number;
  readonly hints: number;
  /** 1 once its solution has been shown. */
  readonly revealed: number;
}

export interface AttemptRecord extends Attempt {
  readonly variant: number;
  /** Since the variant was drawn, or since its previous attempt. */
  readonly seconds: number;
}

export interface ShownSolution {
  readonly exercise: string;
  readonly version: number;
  readonly at: number;
}

const VARIANTS =
  "SELECT id, exercise, version, seed, drawn_at AS drawnAt, hints, revealed FROM variants";
const ATTEMPTS = `
  SELECT variant_id AS variant, exercise, version, number, answer, correct, mistake, attempts.hints,
    after_solution AS afterSolution, at, seconds
  FROM attempts JOIN variants ON variants.id = variant_id`;

/** Learners' variants, and their attempts at them. */
export class AttemptStore {
  readonly #sql: ReturnType<typeof statementsOf>;

  constructor(database: DatabaseSync) {
    this.#sql = statementsOf(database);
  }

  addVariant(
    learner: number,
    { id: exercise, version }: BankExercise,
    seed: number,
    drawnAt: number,
  ): VariantRecord {
    const { lastInsertRowid } = this.#sql(
      "INSERT INTO variants (learner_id, exercise, version, seed, drawn_at) VALUES (?, ?, ?, ?, ?)",
    ).run(learner, exercise, version, seed, drawnAt);
    return { id: Number(lastInsertRowid), exercise, version, seed, drawnAt, hints: 0, revealed: 0 };
  }

  variant(learner: number, id: number): VariantRecord | undefined {
    return this.#sql(`${VARIANTS} WHERE id = ? AND learner_id = ?`)
      .get(id, learner) as VariantRecord | undefined;
  }

  latestVariant(learner: number, exercise: string): VariantRecord | undefined {
    return this.#sql(`${VARIANTS} WHERE learner_id = ? AND exercise = ? ORDER BY id DESC LIMIT 1`)
      .get(learner, exercise) as VariantRecord | undefined;
  }

  /** Those with a hint and no attempt. */
  hintedOnly(learner: number): VariantRecord[] {
    return this.#sql(`${VARIANTS} WHERE learner_id = ? AND hints > 0
      AND NOT EXISTS (SELECT 1 FROM attempts WHERE variant_id = variants.id)`)
      .all(learner) as unknown as VariantRecord[];
  }

  saveHints(variant: number, hints: number): void {
    this.#sql("UPDATE variants SET hints = ? WHERE id = ?").run(hints, variant);
  }

  /** The variant has an attempt by then, if only that of giving up. */
  reveal(variant: number, now: number): void {
    this.#sql(`
      UPDATE variants SET revealed = 1,
        revealed_after = ? - (SELECT at FROM attempts WHERE variant_id = variants.id AND number = 1)
      WHERE id = ?`).run(now, variant);
  }

  solutionsShown(learner: number, since: number): ShownSolution[] {
    return this.#sql(`
      SELECT exercise, version, at + revealed_after AS at
      FROM variants JOIN attempts ON variant_id = variants.id AND number = 1
      WHERE learner_id = ? AND revealed AND attempts.at + revealed_after > ?`)
      .all(learner, since) as unknown as ShownSolution[];
  }

  /** Each different answer to an exercise, in any class, and how often it was given. */
  answersTo(
    exercise: string,
  ): (Pick<Attempt, "version" | "answer" | "correct"> & { count: number })[] {
    return this.#sql(`
      SELECT version, answer, correct, count(*) AS count
      FROM attempts JOIN variants ON variants.id = variant_id
      WHERE exercise = ? AND answer IS NOT NULL AND NOT after_solution
      GROUP BY version, answer, correct`).all(exercise)
      .map((row) => ({ ...attemptOf(row), count: row.count as number }));
  }

  removeVariant(id: number): void {
    this.#sql("DELETE FROM variants WHERE id = ?").run(id);
  }

  addAttempt(attempt: AttemptRecord): void {
    const { variant, number, answer, mistake, hints, at, seconds } = attempt;
    const [correct, afterSolution] = [attempt.correct, attempt.afterSolution].map(Number);
    this.#sql(`
      INSERT INTO attempts
        (variant_id, number, answer, correct, mistake, hints, after_solution, at, seconds)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`)
      .run(variant, number, answer, correct, mistake, hints, afterSolution, at, seconds);
  }

  /** Oldest first. */
  atVariant(variant: number): AttemptRecord[] {
    return this.#sql(`${ATTEMPTS} WHERE variant_id = ? ORDER BY number`).all(variant).map(
      attemptOf,
    );
  }

  /** Oldest first. */
  ofLearner(learner: number): AttemptRecord[] {
    return this.#sql(`${ATTEMPTS} WHERE learner_id = ? ORDER BY attempts.id`).all(learner)
      .map(attemptOf);
  }
}

function attemptOf(row: Record<string, unknown>): AttemptRecord {
  return { ...row, correct: !!row.correct, afterSolution: !!row.afterSolution } as AttemptRecord;
}
