// Every question passes through here on its way in, from a file or from the editor.

import * as v from "valibot";
import { InputError } from "../text/errors.ts";
import { counted, quoted } from "../text/wording.ts";
import { rounded } from "./kinds/number/numbers.ts";
import { KIND_IDS, KINDS } from "./kinds/registry.ts";
import {
  BANK_LIMITS,
  distinctSkills,
  GENERAL_SKILL,
  keysOf,
  type KnownAnswer,
  type Question,
  textsOf,
} from "./question.ts";

const TEXT = v.optional(v.string(), "");
const TEXTS = v.optional(v.array(v.string()), []);

/** The shape alone. `checkQuestion` says whether it makes sense. */
export const QUESTION = v.strictObject({
  kind: v.picklist(KIND_IDS),
  title: TEXT,
  passage: TEXT,
  text: v.string(),
  skills: TEXTS,
  answers: v.array(v.strictObject({
    text: v.string(),
    right: v.optional(v.boolean(), false),
    feedback: TEXT,
    tolerance: v.optional(v.number(), 0),
  })),
  requireForm: v.optional(v.boolean(), false),
  feedback: TEXT,
  hints: TEXTS,
  solution: TEXT,
  pictures: v.optional(v.record(v.string(), v.string())),
});

/** Returns it tidied, so that equal questions have equal JSON, or throws what is wrong with it. */
export function checkQuestion(draft: Question): Question {
  const { typed, editor, check } = KINDS[draft.kind];
  const skills = distinctSkills(draft.skills.map(skillName).filter(Boolean));
  const [passage, feedback] = [
    tidied(draft.passage ?? "", "The passage", BANK_LIMITS.passage),
    tidied(draft.feedback, "The feedback"),
  ];
  const answers = draft.answers.map(({ text, right, tolerance, ...answer }): KnownAnswer => {
    const own = tidied(answer.feedback, "The feedback");
    return {
      text: typed
        ? tidied(text.replace(/\s+/g, " "), "An answer", BANK_LIMITS.typed)
        : tidied(text, "An option", BANK_LIMITS.option),
      right,
      feedback: !right && own === feedback ? "" : own,
      tolerance: editor.hasTolerance ? rounded(tolerance) : 0,
    };
  });
  const question = {
    kind: draft.kind,
    title: tidied(draft.title.replace(/\s+/g, " "), "The title"),
    ...passage && { passage },
    text: tidied(draft.text, "The question"),
    skills: skills.length > 0 ? skills : [GENERAL_SKILL],
    answers: withoutRepeats(answers),
    ...draft.requireForm && editor.form && { requireForm: true },
    feedback,
    hints: draft.hints.map((hint) => tidied(hint, "A hint")).filter(Boolean),
    solution: tidied(draft.solution, "The solution"),
  };
  if (question.text === "") throw new InputError("The question has no text.");
  checkCount(skills.length, "skill", BANK_LIMITS.skillsEach);
  checkCount(question.hints.length, "hint", BANK_LIMITS.hints);
  checkCount(question.answers.length, "answer", BANK_LIMITS.answers);
  if (answers.some(({ text }) => text === "")) throw new InputError("One of its answers is empty.");
  if (keysOf(question).length === 0) throw new InputError("No answer is marked as right.");
  check(question.answers);
  return question;
}

/** Refuses what one bank cannot hold. A text that was over the limit `before` may stay so. */
export function checkBankSize(
  questions: readonly Question[],
  before: readonly Question[] = [],
): void {
  const skills = distinctSkills(questions.flatMap(({ skills }) => skills));
  checkCount(questions.length, "question", BANK_LIMITS.questions, "The bank would have");
  checkCount(skills.length, "skill", BANK_LIMITS.skills, "The bank would have");
  const [length, earlier] = [questions, before].map((some) =>
    some.flatMap(textsOf).reduce((sum, { length }) => sum + length, 0)
  );
  if (earlier > BANK_LIMITS.bankText) return;
  checkCount(length, "character", BANK_LIMITS.bankText, "The bank would have");
}

export function checkCount(count: number, noun: string, most: number, subject = "It has"): void {
  if (count <= most) return;
  throw new InputError(
    `${subject} ${counted(count, noun)}, and the limit is ${most.toLocaleString("en")}.`,
  );
}

/** An answer that is listed twice does no harm, unless it is once right and once wrong. */
function withoutRepeats(answers: readonly KnownAnswer[]): KnownAnswer[] {
  const alike = Map.groupBy(answers, ({ text, tolerance }) => `${tolerance} ${text}`);
  return Array.from(alike.values(), ([first, ...others]) => {
    if (others.every(({ right }) => right === first.right)) return first;
    throw new InputError(`It has the answer ${quoted(first.text)} twice, as right and as wrong.`);
  });
}

/** Exports and spreadsheets put `|` and `;` between skills. */
function skillName(text: string): string {
  return tidied(text.replace(/[|;]/g, "/").replace(/\s+/g, " "), "A skill", BANK_LIMITS.name);
}

/** Without the characters that some file could not carry. */
function tidied(raw: string, what: string, longest: number = BANK_LIMITS.text): string {
  const text = raw.toWellFormed().replace(/[\u200b\ufeff\ufffe\uffff]/g, "").normalize()
    .replace(/\r\n?|[\u2028\u2029]/g, "\n").replace(/[^\P{Cc}\n]|\u00a0/gu, " ").trim();
  checkCount(text.length, "character", longest, `${what} has`);
  return text;
}
