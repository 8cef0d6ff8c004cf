// One QTI 1.2 item. Its key is found from the conditions that raise its score.

import type { XmlElement } from "@rgrove/parse-xml";
import type { MoodleAnswer, MoodleAnswers } from "../../kinds/kind.ts";
import { fromRange, isWithin } from "../../kinds/number/numbers.ts";
import type { Question } from "../../question.ts";
import { fromHtml } from "../../text/from-html.ts";
import { pictureMark } from "../../text/markup.ts";
import type { EntryContext } from "../entries.ts";
import { fromMoodle, pictureFinder, plainNumber, unsupported } from "../moodle.ts";
import { child, children, descendants, nameOf, type XmlFile } from "../xml.ts";

export type BytesAt = (path: string) => Uint8Array | undefined;

interface Condition {
  /** The responses that meet it, without those under a `not`. */
  readonly values: string[];
  readonly bounds: number[];
  readonly score: number;
  readonly feedback: string;
}

const RESPONSES = ["response_lid", "response_str", "response_num", "response_xy", "response_grp"];
/** In Canvas's words and in Common Cartridge's. */
const SUPPORTED = /^(multiple (choice|answers|response)|true false|short answer|numerical|fib|)$/;
/** Canvas's names for the feedback that belongs to no one answer. */
const [GENERAL, IF_RIGHT, IF_WRONG] = ["general_fb", "correct_fb", "general_incorrect_fb"];

export function metadataOf(element: XmlElement, label: string): string {
  const holder = child(element, "itemmetadata") ?? child(element, "qtimetadata");
  const field = descendants(holder, "qtimetadatafield")
    .find((field) => child(field, "fieldlabel")?.text.trim() === label);
  return child(field, "fieldentry")?.text.trim() ?? "";
}

export function readItem(
  item: XmlElement,
  skill: string,
  file: XmlFile,
  context: EntryContext,
  bytesAt: BytesAt,
): Question | string {
  const find = pictureFinder(context, bytesAt);
  const materialText = (part: XmlElement): string => {
    const { uri = "", label: alt = "", texttype } = part.attributes;
    if (nameOf(part) === "matimage") return pictureMark({ id: find(uri), alt });
    return texttype === "text/html" ? fromHtml(file.contentOf(part), find) : part.text.trim();
  };
  /** Leaves out the options within. */
  const textOf = (element?: XmlElement): string =>
    descendants(element, "mattext", "matimage", "render_choice")
      .filter((part) => nameOf(part) !== "render_choice").map(materialText).join("\n");
  const feedbackOf = (ident: string): string =>
    context.optional(
      "feedback",
      () =>
        textOf(children(item, "itemfeedback").find(({ attributes }) => attributes.ident === ident)),
    );

  const presentation = child(item, "presentation");
  const type = (metadataOf(item, "question_type") || metadataOf(item, "cc_profile"))
    .replace(/^cc\.|\.v0p1$|_question$/g, "").replaceAll("_", " ");
  const responses = descendants(presentation, ...RESPONSES);
  if (type === "text only" || (type === "" && responses.length === 0)) {
    return context.optional("passage", () => textOf(presentation));
  }
  if (!SUPPORTED.test(type) || responses.length !== 1) throw unsupported(type || "matching");

  const conditions = descendants(item, "respcondition").map((one) => conditionOf(one, feedbackOf));
  const moodle = answersOf(type, responses[0], conditions, textOf);
  const answers = moodle.answers.map((answer) =>
    answer.weight > 0 ? { ...answer, feedback: answer.feedback || feedbackOf(IF_RIGHT) } : answer
  );
  return {
    ...fromMoodle({ ...moodle, answers }, [], context.notes),
    title: (item.attributes.title ?? "").replace(/^(Question( \d+)?|[\da-f-]{36})$/, ""),
    text: textOf(presentation),
    skills: [skill],
    feedback: feedbackOf(IF_WRONG),
    hints: descendants(item, "hintmaterial").map(textOf),
    solution: feedbackOf(GENERAL),
  };
}

function conditionOf(condition: XmlElement, feedbackOf: (ident: string) => string): Condition {
  const textsOf = (...names: string[]): string[] =>
    descendants(child(condition, "conditionvar"), "not", ...names)
      .flatMap((one) => nameOf(one) === "not" ? [] : one.text.trim());
  const change = child(condition, "setvar");
  const links = children(condition, "displayfeedback").map(({ attributes }) =>
    attributes.linkrefid
  );
  return {
    values: textsOf("varequal"),
    bounds: textsOf("vargte", "vargt", "varlte", "varlt").map(Number),
    score: (change?.attributes.action === "Subtract" ? -1 : 1) * Number(change?.text ?? 0) || 0,
    feedback: links.filter((link) => ![GENERAL, IF_RIGHT, IF_WRONG].includes(link))
      .map(feedbackOf).join("\n"),
  };
}

function answersOf(
  type: string,
  response: XmlElement,
  conditions: readonly Condition[],
  textOf: (element: XmlElement) => string,
): MoodleAnswers {
  const best = Math.max(Number.MIN_VALUE, ...conditions.map(({ score }) => score));
  const answerOf = (text: string, met: readonly Condition[]): MoodleAnswer => ({
    text,
    weight: 100 * (Math.max(0, ...met.map(({ score }) => score)) / best),
    feedback: met.map(({ feedback }) => feedback).find(Boolean) ?? "",
    tolerance: 0,
  });
  const metBy = (value: string): Condition[] =>
    conditions.filter(({ values }) => values.includes(value));

  if (nameOf(response) === "response_lid") {
    const answers = descendants(response, "response_label")
      .map((option) => answerOf(textOf(option), metBy(option.attributes.ident)));
    const isTruth = answers.map(({ text }) => text.toLowerCase()).sort().join() === "false,true";
    const several = response.attributes.rcardinality === "Multiple" || type === "multiple answers";
    return { type: isTruth && !several ? "truefalse" : "multichoice", several, answers };
  }
  if (type === "numerical" || nameOf(response) === "response_num") {
    const answers = conditions.filter(({ values, bounds }) => values.length || bounds.length === 2)
      .map((condition) => ({ ...answerOf("", [condition]), ...numberOf(condition) }));
    return { type: "numerical", answers };
  }
  const spellings = new Set(conditions.flatMap(({ values }) => values).filter(Boolean));
  // Canvas has no wildcards.
  const answers = Array.from(
    spellings,
    (text) => answerOf(text.replaceAll("*", "\\*"), metBy(text)),
  );
  return { type: "shortanswer", answers };
}

function numberOf(
  { values: [exact], bounds }: Condition,
): Pick<MoodleAnswer, "text" | "tolerance"> {
  if (bounds.length !== 2) return { text: plainNumber(exact), tolerance: 0 };
  const range = fromRange(bounds[0], bounds[1]);
  const isMiddle = isWithin(Number(exact), Number(range.text), 1e-9 * range.tolerance);
  return isMiddle ? { ...range, text: plainNumber(exact) } : range;
}
