// Questions as their teacher sees them: typeset, and with their keys.

import type { LeftOut, Taken } from "../../banks/formats/entries.ts";
import { notesOn } from "../../banks/notes.ts";
import type { Html } from "../../banks/protocol.ts";
import { answerText } from "../../banks/question-bank.ts";
import type { Question } from "../../banks/question.ts";
import { Display, type Typeset } from "../../banks/text/display.ts";

export interface ShownQuestion extends Pick<Question, "kind" | "title" | "skills"> {
  readonly passage: Html;
  readonly text: Html;
  readonly answers: readonly { text: Html; right: boolean; feedback: Html }[];
  /** Feedback, hints and the solution, each with its heading. */
  readonly help: readonly (readonly [heading: string, text: Html])[];
  readonly notes: readonly string[];
}

export interface Preview {
  readonly taken: readonly (Omit<Taken, "notes"> & { shown: ShownQuestion })[];
  readonly leftOut: readonly LeftOut[];
  readonly warnings: readonly string[];
}

export function shownQuestion(
  question: Question,
  typeset: Typeset,
  notes: readonly string[] = notesOn(question),
): ShownQuestion {
  const { kind, title, skills, answers, hints } = question;
  const display = new Display(typeset);
  const help = [
    ["If wrong", question.feedback],
    ...hints.map((hint, at) => [`Hint ${at + 1}`, hint]),
    ["Solution", question.solution],
    ["Form", question.requireForm ? "An answer must be written as the key is." : ""],
  ];
  return {
    ...{ kind, title, skills, notes: [...notes, ...typeset.notes] },
    passage: display.html(question.passage ?? ""),
    text: display.html(question.text),
    answers: answers.map((answer) => ({
      text: display.html(answerText(answer)),
      right: answer.right,
      feedback: display.html(answer.feedback),
    })),
    help: help.filter(([, text]) => text).map(([heading, text]) => [heading, display.html(text)]),
  };
}
