import { quoted } from "../../../text/wording.ts";
import { keysOf } from "../../question.ts";
import { asTyped } from "../../text/signs.ts";
import { type MoodleAnswer, type QuestionKind, unweighted, weighted } from "../kind.ts";
import { hasWildcard, markShort, TIMES_STAR, wordsKey } from "./mark.ts";

export const SHORT: QuestionKind = {
  label: "Short answer",
  names: ["short", "shortanswer", "text"],
  typed: true,
  editor: {
    advice: "Spacing and the style of signs do not matter, and * stands for any text. " +
      "List every right spelling.",
    form: "Capital and small letters must be as in the key",
  },

  check(): void {},
  notes: ({ answers }) => answers.flatMap(({ text }) => noteOn(text) ?? []),

  field: () => ({ entry: "short" }),
  keyAnswer: (question) => asTyped(keysOf(question)[0].text).replaceAll("\\*", "*"),
  mark: markShort,
  describe: (_, given) => given,
  identify: wordsKey,

  toMoodle: ({ answers }) => ({
    type: "shortanswer",
    answers: answers.map((answer): MoodleAnswer => {
      const text = moodleText(answer.text);
      return { ...weighted(answer), text, ...text !== answer.text && { written: answer.text } };
    }),
  }),
  fromMoodle: (answers) =>
    answers.map(({ written, ...answer }) =>
      unweighted(
        written && moodleText(written) === answer.text ? { ...answer, text: written } : answer,
      )
    ),
};

/** To Moodle, every bare star is a wildcard. */
function moodleText(key: string): string {
  return key.replace(TIMES_STAR, "\\*");
}

function noteOn(text: string): string | undefined {
  const answer = quoted(text);
  if (/^[TF]$/i.test(text)) {
    return `${answer} must be typed. If it means true or false, spell it out.`;
  }
  if (hasWildcard(text)) return `In ${answer}, * stands for any text. For a star, write \\*.`;
  if (/\S\s*[|;]\s*\S|\\[a-z]/.test(asTyped(text))) {
    return `${answer} must be typed just so. Give each spelling as an answer of its own, in plain text.`;
  }
}
