import { InputError } from "../../../text/errors.ts";
import { quoted } from "../../../text/wording.ts";
import { keysOf, type KnownAnswer, type Question } from "../../question.ts";
import { asTyped } from "../../text/signs.ts";
import { type MoodleAnswer, type QuestionKind, unweighted, weighted } from "../kind.ts";
import { isCopy, markNumber, numbersIn } from "./mark.ts";
import { isPercentage, isWithin, readKey, rounded, spellingsOf } from "./numbers.ts";

export const NUMBER: QuestionKind = {
  label: "Number",
  names: ["number", "numeric", "numerical"],
  typed: true,
  editor: {
    advice: "The first number that is near enough decides. Wrong ones can have their own feedback.",
    hasTolerance: true,
    form: "It must be written as the key is: the same notation, denominator and decimal places",
  },

  check(answers): void {
    for (const { text, tolerance } of answers) {
      readKey(text);
      if (tolerance >= 0 && tolerance < Infinity) continue;
      throw new InputError("A tolerance must be a number from 0 up.");
    }
  },
  notes: (question) => [...roundingNotes(question), ...copyNotes(question)],

  field: () => ({ entry: "number" }),
  keyAnswer: (question) => asTyped(keysOf(question)[0].text),
  mark: markNumber,
  describe: (_, given) => given,
  identify: (given) => String(rounded(spellingsOf(given)[0]?.value ?? NaN)),

  /** Moodle's numbers cannot be fractions, so where it can be, such a key is a short answer. */
  toMoodle({ answers }) {
    const isExact = answers.every(({ tolerance }) => tolerance === 0);
    const isText = answers.some(({ text }) =>
      /fraction|mixed|percent/.test(readKey(text).notation)
    );
    return isExact && isText
      ? { type: "shortanswer", answers: answers.map(weighted) }
      : { type: "numerical", answers: answers.map(moodleAnswer) };
  },
  fromMoodle: (answers) => answers.map(ownAnswer),
};

/** A percentage becomes its number of points, as a student of Moodle would type it. */
function moodleAnswer(answer: KnownAnswer): MoodleAnswer {
  const text = decimalOf(answer.text);
  const tolerance = isPercentage(answer.text) ? rounded(100 * answer.tolerance) : answer.tolerance;
  return {
    ...weighted(answer),
    text,
    tolerance,
    ...text !== answer.text && { written: answer.text },
  };
}

function ownAnswer({ written = "", ...given }: MoodleAnswer): KnownAnswer {
  const answer = unweighted(given);
  if (spellingsOf(written).length !== 1 || decimalOf(written) !== answer.text) return answer;
  const tolerance = isPercentage(written) ? rounded(answer.tolerance / 100) : answer.tolerance;
  return { ...answer, text: written, tolerance };
}

function decimalOf(text: string): string {
  const { value, notation } = readKey(text);
  return String(notation === "percent" ? rounded(100 * value) : Number(value.toPrecision(16)));
}

function roundingNotes({ answers }: Question): string[] {
  return answers.filter(({ text, tolerance }) => tolerance === 0 && readKey(text).places >= 6)
    .map(({ text }) => `${quoted(text)} has no tolerance, so a rounded answer is wrong.`);
}

/** A number in the question that lies within a tolerance may be there by chance. */
function copyNotes(question: Question): string[] {
  const keys = keysOf(question).map(({ text, tolerance }) => ({ ...readKey(text), tolerance }));
  return numbersIn(question).filter((own) =>
    isCopy(own, keys) &&
    keys.some(({ value, tolerance }) =>
      isWithin(own.value, value, tolerance) && !isWithin(own.value, value)
    )
  ).slice(0, 1).map(({ value }) =>
    `${rounded(value)} is in the question, so it does not pass. If it should, add it as an answer.`
  );
}
