// Every reset of a code is also noted beside the database, so that restoring a backup, even over a
// ruined database, does not bring an old code back. A note holds hashes and counts, never a code.

import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { hashSecret } from "../secrets.ts";
import { unlessFull } from "./room.ts";

export const CHANGES_FILE = "code-changes.log";

/** Other lines are passed over: one that a crash cut short, or of a later kind. */
const NOTE = /^(learner|class) (\S+) (\S+) \.$/gm;
const REMOVAL = /(?<=^removed )\S+(?= \.$)/gm;

const UPDATES: Readonly<Record<string, string>> = {
  learner: "UPDATE learners SET code_hash = :now WHERE code_hash = :key",
  class: "UPDATE classes SET code_number = :now WHERE id = :key AND code_number < :now",
};

export class CodeChanges {
  readonly #path: string;
  readonly #notes: string[][];
  readonly #removed: Set<string>;

  constructor(folder: string) {
    this.#path = join(folder, CHANGES_FILE);
    const text = existsSync(this.#path) ? readFileSync(this.#path, "utf8") : "";
    this.#notes = Array.from(text.matchAll(NOTE), (match) => match.slice(1));
    this.#removed = new Set(text.match(REMOVAL));
  }

  /** A learner's old hash and their new one, or a class's id and its code's number. */
  note(kind: "learner" | "class", key: string, now: string | number): void {
    appendFileSync(this.#path, `\n${kind} ${key} ${now} .`, { mode: 0o600, flush: true });
    this.#notes.push([kind, key, String(now)]);
  }

  /** So that a removed learner's devices can be told apart from those that a restored database never knew. */
  noteRemoved(codeHash: string): void {
    const mark = hashSecret(codeHash);
    unlessFull(() => appendFileSync(this.#path, `\nremoved ${mark} .`, { mode: 0o600 }));
    this.#removed.add(mark);
  }

  wasRemoved(codeHash: string): boolean {
    return this.#removed.has(hashSecret(codeHash));
  }

  wasReset(codeHash: string): boolean {
    return this.#notes.some(([, key]) => key === codeHash);
  }

  /** Makes the changes that the database lacks, and says how many those were. */
  applyTo(database: DatabaseSync): number {
    return this.#notes.filter(([kind, key, now]) =>
      database.prepare(UPDATES[kind]).run({ key, now }).changes > 0
    ).length;
  }
}
