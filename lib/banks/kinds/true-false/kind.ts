import { InputError } from "../../../text/errors.ts";
import { quoted } from "../../../text/wording.ts";
import { keysOf, type KnownAnswer, knownAnswer } from "../../question.ts";
import { CHOICE } from "../choice/kind.ts";
import { type QuestionKind, weighted } from "../kind.ts";

const TEXTS = ["True", "False"];

export const TRUE_FALSE: QuestionKind = {
  ...CHOICE,
  label: "True or false",
  names: ["truefalse", "trueorfalse", "tf"],
  editor: { advice: "Mark the right one.", oneKey: true, fixed: TEXTS },

  check(answers): void {
    if (answers.map(({ text }) => text).join() !== TEXTS.join()) {
      throw new InputError('Its answers must be "True" and "False", in that order.');
    }
    if (keysOf({ answers }).length > 1) throw new InputError("It cannot be both true and false.");
  },
  field: () => ({ options: TEXTS.map((text) => ({ value: text, label: text, spoken: text })) }),

  toMoodle: ({ answers }) => ({ type: "truefalse", answers: answers.map(weighted) }),
  fromMoodle(answers): KnownAnswer[] {
    const right = answers.find(({ weight }) => weight >= 100);
    const wrong = answers.find((answer) => answer !== right);
    return right ? truthAnswers(truthOf(right.text), right.feedback, wrong?.feedback) : [];
  },
};

export function truthAnswers(isTrue: boolean, ifRight = "", ifWrong = ""): KnownAnswer[] {
  return [isTrue, !isTrue].map((right, at) =>
    knownAnswer(TEXTS[at], right, right ? ifRight : ifWrong)
  );
}

function truthOf(text: string): boolean {
  if (/^(true|t|yes|y|1)$/i.test(text)) return true;
  if (/^(false|f|no|n|0)$/i.test(text)) return false;
  throw new InputError(`${quoted(text)} is neither true nor false.`);
}
