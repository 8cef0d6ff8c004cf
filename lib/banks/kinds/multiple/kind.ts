import crc32 from "crc-32";
import { keysOf, type KnownAnswer, type Question } from "../../question.ts";
import { CHOICE, orderNotes } from "../choice/kind.ts";
import { type Marking, type QuestionKind, unweighted, weighted } from "../kind.ts";

/** Right when all of the right options are ticked, and no other. */
export const MULTIPLE: QuestionKind = {
  ...CHOICE,
  label: "Several answers",
  names: ["multiple", "several", "severalanswers", "multipleanswers", "multipleresponse", "tick"],
  editor: { advice: "Learners must tick every right option, and no other." },
  notes: orderNotes,

  field(question, display, seed) {
    const { options } = CHOICE.field(question, display, seed);
    return {
      label: "Tick all that are right",
      several: true,
      options: options!.map((option) => ({ ...option, value: valueOf(option.value) })),
    };
  },
  keyAnswer: (question) => keysOf(question).map(({ text }) => valueOf(text)).sort().join(" "),
  mark(question, given): Marking {
    const chosen = ticked(question, given);
    if (chosen.length !== given.split(" ").length) return { unreadable: "Tick one or more." };
    const wrong = chosen.filter(({ right }) => !right);
    if (wrong.length > 0) return { right: false, known: wrong };
    const right = chosen.length === keysOf(question).length;
    return { right, known: right ? chosen : [] };
  },
  describe: (question, given, display) =>
    ticked(question, given).map(({ text }) => display.line(text)).join("; "),
  identify: (given) => given.split(" ").sort().join(" "),

  toMoodle(question) {
    const share = Number((100 / keysOf(question).length).toFixed(5));
    const answers = question.answers.map((answer) => ({
      ...weighted(answer),
      weight: answer.right ? share : -100,
    }));
    return { type: "multichoice", several: true, answers };
  },
  fromMoodle: (answers) => answers.map((one) => ({ ...unweighted(one), right: one.weight > 0 })),
};

/** Short, so that any number of ticks fit in a request, and unchanged by an edit to the others. */
function valueOf(option: string): string {
  return (crc32.str(option) >>> 0).toString(36);
}

function ticked({ answers }: Question, given: string): KnownAnswer[] {
  const values = given.split(" ");
  return answers.filter(({ text }) => values.includes(valueOf(text)));
}
