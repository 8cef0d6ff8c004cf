// A teacher's question, as it is stored and as the API carries it. Browsers load this file too.

import { formulasIn } from "./text/markup.ts";

/** Each is stored, so it never changes. `kinds/registry.ts` says what it does. */
export type Kind = "choice" | "multiple" | "true-false" | "number" | "short";

/** An option of a choice, or something that a learner might type. */
export interface KnownAnswer {
  readonly text: string;
  readonly right: boolean;
  readonly feedback: string;
  /** For a number: how far from it an answer may be. */
  readonly tolerance: number;
}

/** Its texts are plain, but for the marks that `text/markup.ts` describes. */
export interface Question {
  readonly kind: Kind;
  /** May be empty. */
  readonly title: string;
  /** A reading or an instruction that is shown above it. */
  readonly passage?: string;
  readonly text: string;
  readonly skills: readonly string[];
  readonly answers: readonly KnownAnswer[];
  /** A typed answer must be written as a key is: a number in its notation, words in their case. */
  readonly requireForm?: boolean;
  /** For a wrong answer that has none of its own. */
  readonly feedback: string;
  readonly hints: readonly string[];
  readonly solution: string;
}

/** A question on its way in. Its text names pictures that come with it, or are stored already. */
export interface Draft extends Question {
  /** In base64, by name. */
  readonly pictures?: Readonly<Record<string, string>>;
}

export const BANK_LIMITS = {
  fileBytes: 16_000_000,
  questions: 1000,
  skills: 100,
  skillsEach: 5,
  answers: 20,
  hints: 10,
  /** In characters. */
  bankText: 5_000_000,
  passage: 20_000,
  text: 5000,
  option: 1000,
  typed: 500,
  name: 100,
  pictureBytes: 2_000_000,
  picturePixels: 25_000_000,
  /** A picture counts once for each use, so that a bank's export fits in a file. */
  bankPictureBytes: 10_000_000,
} as const;

/** The skill of a question that names none. */
export const GENERAL_SKILL = "General";

export function knownAnswer(
  text: string,
  right: boolean,
  feedback = "",
  tolerance = 0,
): KnownAnswer {
  return { text, right, feedback, tolerance };
}

export function keysOf({ answers }: Pick<Question, "answers">): KnownAnswer[] {
  return answers.filter(({ right }) => right);
}

/** Every text that may hold formulas and pictures. */
export function textsOf(question: Question): string[] {
  const { passage = "", text, answers, feedback, hints, solution } = question;
  const ofAnswers = answers.flatMap((answer) => [answer.text, answer.feedback]);
  return [text, ...ofAnswers, passage, feedback, ...hints, solution];
}

export function hasFormulas(question: Question): boolean {
  return textsOf(question).some((text) => formulasIn(text).length > 0);
}

/** Changes each of `textsOf`. */
export function mapTexts(question: Question, change: (text: string) => string): Question {
  const { passage, text, answers, feedback, hints, solution } = question;
  return {
    ...question,
    ...passage && { passage: change(passage) },
    text: change(text),
    answers: answers.map((one) => ({
      ...one,
      text: change(one.text),
      feedback: change(one.feedback),
    })),
    feedback: change(feedback),
    hints: hints.map(change),
    solution: change(solution),
  };
}

/** Equal for names of one skill. */
export function skillKey(name: string): string {
  return name.toLowerCase();
}

/** Each skill once, as it was first spelled. */
export function distinctSkills(names: readonly string[]): string[] {
  const spellings = new Map<string, string>();
  for (const name of names) spellings.set(skillKey(name), spellings.get(skillKey(name)) ?? name);
  return [...spellings.values()];
}

/** Equal for questions that differ only in their answers' order, or in where feedback is kept. */
export function questionKey(question: Question): string {
  const answers = question.answers.map(({ text, right, feedback, tolerance }) =>
    JSON.stringify([text, right, feedback || (right ? "" : question.feedback), tolerance])
  );
  return JSON.stringify({ ...question, answers: answers.sort() });
}
