import type { MoodleAnswer, MoodleAnswers } from "../../kinds/kind.ts";
import { KINDS } from "../../kinds/registry.ts";
import { pictureUses } from "../../pictures.ts";
import type { Question } from "../../question.ts";
import { toPortableHtml, withPassage } from "../../text/to-html.ts";
import { ANYTHING, type Extras, toMoodle, withFeedbackOnWrong } from "../moodle.ts";
import { escaped, SAFE_ARROW } from "./syntax.ts";

/** What GIFT has no place for goes in comments, which Moodle passes over. */
export function toGift(questions: readonly Question[]): string {
  const header = droppedByGift(questions).map((loss) => `// ${loss}\n`).join("");
  return [header, ...questions.map(questionText)].filter(Boolean).join("\n");
}

export function droppedByGift(questions: readonly Question[]): string[] {
  const some = (has: (question: Question) => unknown): boolean => questions.some(has);
  return [
    some((one) => pictureUses(one).length) && "Pictures are named, but are not in the file.",
    some(({ hints }) => hints.length) && "Hints are in comments, which Moodle does not read.",
    some(({ requireForm }) => requireForm) && "Moodle will not require a key's form.",
  ].filter((loss) => loss !== false);
}

function questionText(question: Question): string {
  const { kind, title, skills, feedback, hints, solution } = question;
  const { extras: own, ...moodle } = toMoodle(question);
  const isOnOptions = !KINDS[kind].typed && feedback !== "";
  const extras: Extras = [
    ...own,
    ...hints.map((hint) => ["Hint", hint] as const),
    ...isOnOptions ? [["Feedback", feedback] as const] : [],
  ];
  const answers = isOnOptions ? withFeedbackOnWrong(moodle.answers, feedback) : moodle.answers;
  return [
    `// ${skills.map((skill) => `[tag:${skill.replace(/[\]\\]/g, "\\$&")}]`).join(" ")}`,
    ...extras.map(([name, value]) => `// ${name}: ${value.replaceAll("\n", "\n// > ")}`),
    `${title && `::${escaped(title)}::`}[html]${escaped(withPassage(question, html))} {`,
    ...answerLines({ ...moodle, answers }).map((line) => `  ${line}`),
    ...solution ? [`  ####${text(solution)}`] : [],
    "}\n",
  ].join("\n");
}

function answerLines({ type, several, answers }: MoodleAnswers): string[] {
  const told = ({ feedback }: MoodleAnswer): string => feedback && ` #${text(feedback)}`;
  if (type === "truefalse") {
    const [wrong, right] = answers.toSorted((a, b) => a.weight - b.weight);
    return [right.text.toUpperCase() + (told(wrong) || (told(right) && " #")) + told(right)];
  }
  const lines = answers.map((answer) => {
    const { weight, tolerance } = answer;
    if (type === "multichoice") {
      // Without any ~ it would be a short answer.
      const isKey = !several && answer === answers.find(({ weight }) => weight > 0);
      return (isKey ? "=" : weight === 0 ? "~" : `~%${weight}%`) + text(answer.text) + told(answer);
    }
    if (type === "numerical" && answer.text === ANYTHING) return `~${told(answer)}`;
    const value = type === "numerical"
      ? `${answer.text}:${tolerance}`
      : unmistakable(escaped(answer.text.replaceAll("->", SAFE_ARROW)), "plain");
    return `=${weight > 0 ? "" : "%0%"}${value}${told(answer)}`;
  });
  return type === "numerical" ? [`#${lines[0]}`, ...lines.slice(1)] : lines;
}

function html(text: string): string {
  return toPortableHtml(text, (id) => `picture:${id}`);
}

function text(own: string): string {
  return unmistakable(escaped(html(own)), "html");
}

/** A text that starts like a weight or a format needs a format before it. */
function unmistakable(text: string, format: string): string {
  return text.replace(/^(?=%|\[(html|markdown|plain|moodle)\])/, `[${format}]`);
}
