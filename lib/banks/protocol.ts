// What passes between a grader and a browser. All of it is plain JSON.

/** Escaped and typeset on the server. It never holds anything that a learner typed. */
export type Html = string;

export interface Field {
  name: string;
  label: Html;
  /**
   * Makes the field a choice, answered with one option's `value`. Otherwise it is typed. A typeset
   * formula gives a screen reader no name for its button, so `spoken` does.
   */
  options?: { value: string; label: Html; spoken?: string }[];
  /** Several options may be ticked. The answer is their values, sorted, with spaces between. */
  several?: boolean;
  /** What is typed: a bare number or a short text. By default, a number or a sum that gives one. */
  entry?: "number" | "short";
}

/** The first cell of each row is its heading. */
export interface Table {
  head: Html[];
  rows: Html[][];
}

/** All that a learner sees before answering. It holds neither the seed nor the answer. */
export interface Prompt {
  exercise: string;
  title: string;
  /** A reading or an instruction that several questions may share. */
  passage?: Html;
  paragraphs: Html[];
  table?: Table;
  fields: Field[];
  hintCount: number;
}

/** What was typed, dragged or chosen, by field name. */
export type Answer = Record<string, string>;

/** An unreadable answer is not an attempt; its `problems` are plain text, by field name. */
export type Verdict =
  | { outcome: "correct"; feedback: Html }
  | { outcome: "wrong"; feedback: Html; mistake: { id: string; label: string } }
  | { outcome: "unreadable"; problems: Record<string, string> };

export interface Solution {
  steps: Html[];
  /** One answer that passes. */
  answer: Answer;
}

/** How the exercise component reaches its grader. A rejection's message is shown as it is. */
export interface ExerciseBackend {
  submit(answer: Answer): Promise<Verdict>;
  /** `index` counts from 0 and stays below the prompt's `hintCount`. */
  hint(index: number): Promise<Html>;
  solution(): Promise<Solution>;
  /** Moves on to another variant, to which later calls refer. */
  next(): Promise<Prompt>;
}
