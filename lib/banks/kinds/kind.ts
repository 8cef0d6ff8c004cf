// All that differs between kinds of question. Browsers load the kinds too, for the editor.

import type { Field } from "../protocol.ts";
import type { KnownAnswer, Question } from "../question.ts";
import type { Display } from "../text/display.ts";

export interface QuestionKind {
  readonly label: string;
  /** What a spreadsheet's `type` column may call it, in lower case and without spaces. */
  readonly names: readonly string[];
  /** Whether a learner types, rather than picks among the answers. */
  readonly typed: boolean;
  readonly editor: {
    readonly advice: string;
    /** Marking an answer as right unmarks the others. */
    readonly oneKey?: boolean;
    /** The only texts that its answers may have. */
    readonly fixed?: readonly string[];
    readonly hasTolerance?: boolean;
    /** What `requireForm` means, where it applies. */
    readonly form?: string;
  };

  /** Throws an InputError at answers that make no sense. They are not empty, and have a key. */
  check(answers: readonly KnownAnswer[]): void;
  /** What may not work as its author expects. */
  notes(question: Question): string[];

  field(question: Question, display: Display, seed: number): Partial<Field>;
  /** What a learner who knew the key would send. */
  keyAnswer(question: Question): string;
  mark(question: Question, given: string): Marking;
  /** What was sent, in words for the teacher. */
  describe(question: Question, given: string, display: Display): string;
  /** Equal for what was sent in two spellings of one answer. */
  identify(given: string): string;

  /** GIFT, Moodle XML and QTI all come down to Moodle's types, whose answers have weights. */
  toMoodle(question: Question): MoodleAnswers;
  fromMoodle(answers: readonly MoodleAnswer[]): KnownAnswer[];
}

export type Marking = { readonly unreadable: string } | {
  readonly right: boolean;
  /** The known answers whose feedback applies. */
  readonly known: readonly KnownAnswer[];
  /** Feedback of the kind's own. */
  readonly reason?: string;
};

export type MoodleType = "multichoice" | "truefalse" | "shortanswer" | "numerical";

export interface MoodleAnswers {
  readonly type: MoodleType;
  /** Of a `multichoice`: whether several options may be ticked. */
  readonly several?: boolean;
  readonly answers: readonly MoodleAnswer[];
}

export interface MoodleAnswer extends Omit<KnownAnswer, "right"> {
  /** The share of the mark, in percent. */
  readonly weight: number;
  /** The teacher's own spelling, where Moodle needs another. */
  readonly written?: string;
}

export function weighted({ right, ...answer }: KnownAnswer): MoodleAnswer {
  return { ...answer, weight: right ? 100 : 0 };
}

export function unweighted({ text, weight, feedback, tolerance }: MoodleAnswer): KnownAnswer {
  return { text, right: weight >= 100, feedback, tolerance };
}

export function markingOf(known?: KnownAnswer): Marking {
  return { right: known?.right ?? false, known: known ? [known] : [] };
}
