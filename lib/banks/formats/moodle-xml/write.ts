import { KINDS } from "../../kinds/registry.ts";
import { type Pictures, toBase64 } from "../../pictures.ts";
import type { Question } from "../../question.ts";
import { Display } from "../../text/display.ts";
import { escapeHtml, picturesIn } from "../../text/markup.ts";
import { toPortableHtml, withPassage } from "../../text/to-html.ts";
import { toMoodle, withFeedbackOnWrong } from "../moodle.ts";
import { isShuffled } from "../../kinds/choice/kind.ts";

/** The element that holds one of our extras. */
export const EXTRA = "skillspace";

export function toMoodleXml(
  questions: readonly Question[],
  pictures: Pictures = new Map(),
): string {
  const all = questions.flatMap((question) => questionLines(question, pictures));
  return ['<?xml version="1.0" encoding="UTF-8"?>', "<quiz>", ...all, "</quiz>\n"].join("\n");
}

function questionLines(question: Question, pictures: Pictures): string[] {
  const { kind, title, passage = "", text, skills, feedback, hints, solution } = question;
  const { type, several, answers: own, extras } = toMoodle(question);
  const content = (text: string, markup = html(text)): string =>
    element("text", escapeHtml(markup)) + filesOf(text, pictures);
  const rich = (name: string, text: string): string =>
    element(name, content(text), ' format="html"');
  const plain = (name: string, text: string): string =>
    element(name, element("text", escapeHtml(text)));

  // Moodle shows general feedback on a wrong answer only for a choice.
  const answers = type === "truefalse" ? withFeedbackOnWrong(own, feedback) : own;
  const answerLines = answers.map(({ text, weight, feedback, tolerance }) => {
    const isOption = type === "multichoice";
    const parts = [
      isOption
        ? content(text)
        : element("text", escapeHtml(type === "truefalse" ? text.toLowerCase() : text)),
      rich("feedback", feedback),
      type === "numerical" ? element("tolerance", tolerance) : "",
    ];
    const format = isOption ? "html" : "moodle_auto_format";
    return element("answer", parts.join(""), ` fraction="${weight}" format="${format}"`);
  });
  const lines = [
    // Moodle needs a name.
    plain("name", title || new Display().label(text)),
    element(
      "questiontext",
      content(`${passage}\n${text}`, withPassage(question, html)),
      ' format="html"',
    ),
    rich("generalfeedback", solution),
    type === "multichoice" &&
    element("single", !several) + element("shuffleanswers", isShuffled(question)),
    kind === "short" && element("usecase", Number(question.requireForm ?? false)),
    !KINDS[kind].typed && rich("incorrectfeedback", feedback),
    ...answerLines,
    ...hints.map((hint) => rich("hint", hint)),
    element("tags", skills.map((skill) => plain("tag", skill)).join("")),
    ...[...extras, ...title ? [] : [["Title", ""]]].map(([name, value]) =>
      element(EXTRA, escapeHtml(value), ` name="${name}"`)
    ),
  ];
  return [
    `  <question type="${type}">`,
    ...lines.flatMap((line) => line ? `    ${line}` : []),
    "  </question>",
  ];
}

function html(text: string): string {
  return toPortableHtml(text, (id) => `@@PLUGINFILE@@/${id}`);
}

function filesOf(text: string, pictures: Pictures): string {
  return Array.from(
    new Set(picturesIn(text).map(({ id }) => id)).intersection(pictures),
    (id) =>
      element("file", toBase64(pictures.get(id)!), ` name="${id}" path="/" encoding="base64"`),
  ).join("");
}

function element(name: string, content: string | number | boolean, attributes = ""): string {
  return `<${name}${attributes}>${content}</${name}>`;
}
