// What in a sound question may not work as its author expects.

import { quoted } from "../text/wording.ts";
import { KINDS } from "./kinds/registry.ts";
import { keysOf, type Question, textsOf } from "./question.ts";
import { picturesIn } from "./text/markup.ts";
import { asTyped, standardSigns } from "./text/signs.ts";

/** Spreadsheets make these of `1/2`. */
const DATE = /^(\d\d?-[A-Z][a-z]{2}|[A-Z][a-z]{2}-\d\d|\d{4}-\d\d-\d\d(T.*)?)$/;

export function notesOn(question: Question): string[] {
  const notes = question.answers.filter(({ text }) => DATE.test(text))
    .map(({ text }) => `${quoted(text)} may be a fraction that a spreadsheet took for a date.`);
  notes.push(...KINDS[question.kind].notes(question));
  if (textsOf(question).flatMap(picturesIn).some(({ alt }) => alt === "")) {
    notes.push("A picture has no description, for learners who cannot see it.");
  }
  if (titleTellsKey(question)) notes.push("Its title holds the answer, so classes do not see it.");
  return notes;
}

/** Moodle shows learners no titles, so a title may well be the answer. */
export function titleTellsKey(question: Question): boolean {
  if (question.title === "") return false;
  const wordsOf = (text: string): string =>
    ` ${standardSigns(asTyped(text)).toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join(" ")} `;
  const title = wordsOf(question.title);
  return keysOf(question).some(({ text }) => title.includes(wordsOf(text)));
}
