import { Random } from "../../../statistics/random.ts";
import { InputError } from "../../../text/errors.ts";
import { quoted } from "../../../text/wording.ts";
import { keysOf, type Question } from "../../question.ts";
import { markingOf, type QuestionKind, unweighted, weighted } from "../kind.ts";

const NAMES_A_PLACE = /\b(of|the) (the )?(above|preceding|previous)\b/i;
const NAMES_LETTERS = /^(both )?[a-e](, ?[a-e])* (and|&) [a-e]\.?$/i;

export const CHOICE: QuestionKind = {
  label: "Single choice",
  names: ["choice", "singlechoice", "multiplechoice", "multichoice", "mc", "mcq"],
  typed: false,
  editor: {
    advice: "Learners see the options in a shuffled order. Empty rows are dropped.",
    oneKey: true,
  },

  check(answers): void {
    if (answers.length < 2) throw new InputError("A choice needs at least two options.");
  },
  notes(question): string[] {
    const keys = keysOf(question).length;
    const several = keys > 1 ? [`It has ${keys} right options, and any one of them passes.`] : [];
    return [...several, ...orderNotes(question)];
  },

  /** An option's value is its own text, so neither it nor its place tells which is the key. */
  field(question, display, seed) {
    const options = question.answers.map(({ text }) => ({
      value: text,
      label: display.html(text),
      spoken: display.line(text),
    }));
    return { options: isShuffled(question) ? new Random(seed).shuffle(options) : options };
  },
  keyAnswer: (question) => keysOf(question)[0].text,
  mark({ answers }, given) {
    const known = answers.find(({ text }) => text === given);
    return known ? markingOf(known) : { unreadable: "Choose one of these." };
  },
  describe: (_, given, display) => display.line(given),
  identify: (given) => given,

  toMoodle: ({ answers }) => ({ type: "multichoice", answers: answers.map(weighted) }),
  fromMoodle: (answers) => answers.map(unweighted),
};

export function isShuffled(question: Question): boolean {
  return orderNotes(question).length === 0;
}

export function orderNotes({ answers }: Question): string[] {
  return answers.filter(({ text }) => NAMES_A_PLACE.test(text) || NAMES_LETTERS.test(text))
    .map(({ text }) => `${quoted(text)} depends on the options' order, so they are not shuffled.`);
}
