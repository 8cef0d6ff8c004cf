// What a class practises from. A teacher's questions and a built-in course both come in this shape.

import type { Answer, Html, Prompt, Solution, Verdict } from "./protocol.ts";

export interface Bank {
  readonly id: string;
  readonly name: string;
  readonly skills: readonly string[];
  /** In the order in which they are taught. */
  readonly sections: readonly Section[];
}

export interface Section {
  /** No other section has it, and edits to the bank leave it as it is. */
  readonly id: string;
  readonly title: string;
  /** Where it is taught: `Lesson 3`, at an address on this server. */
  readonly lesson?: { readonly name: string; readonly address: string };
  readonly exercises: readonly BankExercise[];
}

export interface BankExercise {
  /** Stored with attempts, so it never changes, and no other bank has it. */
  readonly id: string;
  readonly title: string;
  /** One or more. */
  readonly skills: readonly string[];
  /** The latest, counting from 1. */
  readonly version: number;
  /** Whether each seed asks something new. If not, an answer can simply be remembered. */
  readonly varies: boolean;
  /** Where the teacher can edit it. */
  readonly address?: string;
  /** A version and a seed give the same problem for ever, so a server need store only those. */
  draw(version: number, seed: number): Problem;
  /** A label for the id of a mistake in one of its verdicts. */
  nameMistake(id: string): string;
  /** Absent where it varies. */
  readonly fixed?: FixedQuestion;
}

/** What can be said of a question that is the same for everyone, and whose key can be mended. */
export interface FixedQuestion {
  readonly typed: boolean;
  /** The latest version that asks what this one did. Its key marks the answers to both. */
  markedBy(version: number): number;
  /** A stored answer's verdict under that key, unless it is the key that it had. */
  remark(version: number, answer: string): Remark | undefined;
  /** What a version asked, on one line. */
  wording(version: number): string;
  /** A stored answer in words. */
  describe(version: number, answer: string): string;
  /** Equal for two spellings of one stored answer. */
  identify(version: number, answer: string): string;
}

export interface Remark {
  readonly correct: boolean;
  readonly mistake: string | null;
}

/** One variant, as a server uses it. Every method returns plain JSON. */
export interface Problem {
  prompt(): Prompt;
  grade(answer: Answer): Verdict;
  /** Undefined past the last hint. */
  hint(index: number): Html | undefined;
  solution(): Solution;
  /** An answer for each mistake that the grader knows. */
  wrongAnswers(): Answer[];
}

/** The id of every mistake that a grader does not recognise. */
export const OTHER_MISTAKE = "other";

export function exercisesIn({ sections }: Bank): BankExercise[] {
  return sections.flatMap(({ exercises }) => exercises);
}

/** A seed that nobody can guess, for a variant that must not be replayed. */
export function secretSeed(): number {
  const [high, low] = crypto.getRandomValues(new Uint32Array(2));
  return (high >>> 12) * 2 ** 32 + low;
}
