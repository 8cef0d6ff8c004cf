// Moodle's own format, which holds pictures and hints too.

import { Buffer } from "node:buffer";
import type { XmlElement } from "@rgrove/parse-xml";
import type { MoodleAnswer, MoodleType } from "../../kinds/kind.ts";
import { readTolerance } from "../../kinds/number/numbers.ts";
import type { Question } from "../../question.ts";
import { fromHtmlWithPassage } from "../../text/from-html.ts";
import { pictureMark } from "../../text/markup.ts";
import type { Entry, EntryContext } from "../entries.ts";
import {
  categorySkills,
  extra,
  fromMoodle,
  pictureFinder,
  plainNumber,
  unsupported,
} from "../moodle.ts";
import { child, children, descendants, type XmlFile } from "../xml.ts";
import { EXTRA } from "./write.ts";

const TYPES: readonly MoodleType[] = ["multichoice", "truefalse", "shortanswer", "numerical"];
/** Common plugins for several answers to tick. */
const SEVERAL = ["multichoiceset", "oumultiresponse"];
/** Moodle fills these in, and the page says as much itself. */
const STOCK_FEEDBACK = /^Your answer is (in)?correct\.$/;

export function moodleEntries(file: XmlFile): Entry[] {
  let group = "";
  const found = children(file.root, "question").flatMap((element) => {
    if (element.attributes.type !== "category") return { element, group };
    group = child(element, "category")?.text.trim() ?? "";
    return [];
  });
  const skills = categorySkills(found.map(({ group }) => group));
  return found.map(({ element, group }) => ({
    line: file.lineOf(element),
    text: child(element, "name")?.text.trim() ||
      (child(element, "questiontext", "text")?.text ?? ""),
    group,
    read: (context) => read(element, skills.get(group)!, file, context),
  }));
}

function read(
  element: XmlElement,
  category: string,
  file: XmlFile,
  context: EntryContext,
): Question | string {
  const { type: named = "untyped" } = element.attributes;
  const value = (...path: string[]): string => child(element, ...path)?.text.trim() ?? "";
  const partsOf = textReader(element, file, context);
  const textOf = (part?: XmlElement): string => partsOf(part).text;
  const optional = (what: string, part?: XmlElement): string =>
    context.optional(what, () => textOf(part));
  const feedbackIn = (name: string): string =>
    optional("feedback", child(element, name)).replace(STOCK_FEEDBACK, "");
  if (named === "description") return optional("passage", child(element, "questiontext"));
  // True and false in another language are a choice of two.
  const isTranslated = named === "truefalse" &&
    children(element, "answer").some((answer) =>
      !/^\s*(true|false)\s*$/i.test(child(answer, "text")?.text ?? "")
    );
  const type = SEVERAL.includes(named) || isTranslated
    ? "multichoice"
    : TYPES.find((one) => one === named);
  if (!type) throw unsupported(named);

  const answers = children(element, "answer").map((answer): MoodleAnswer => {
    const [typed, weight] = [
      child(answer, "text")?.text.trim() ?? "",
      Number(answer.attributes.fraction) || 0,
    ];
    const feedback = optional("feedback", child(answer, "feedback")) ||
      (weight > 0 ? feedbackIn("correctfeedback") : "");
    if (type !== "numerical") {
      return {
        text: type === "multichoice" ? textOf(answer) : typed,
        weight,
        feedback,
        tolerance: 0,
      };
    }
    const tolerance = readTolerance(child(answer, "tolerance")?.text.trim() ?? "", typed);
    return { text: plainNumber(typed), weight, feedback, tolerance };
  });
  const several = SEVERAL.includes(named) ||
    (type === "multichoice" && /^(false|0)$/.test(value("single")));
  const extras = children(element, EXTRA).map(({ attributes, text }) =>
    [attributes.name ?? "", text] as const
  );
  const own = fromMoodle({ type, several, answers }, extras, context.notes);
  if (child(element, "units", "unit")) {
    context.notes.push("Only its number is asked for, not a unit.");
  }
  const tags = children(child(element, "tags"), "tag").map(({ text }) => text.trim());
  // Before version 2, Moodle kept one picture apart from the text.
  const picture = value("image_base64") &&
    pictureMark({
      id: context.keep(value("image"), Buffer.from(value("image_base64"), "base64")),
      alt: "",
    });
  const { text, passage } = partsOf(child(element, "questiontext"));
  return {
    ...own,
    title: extra(extras, "Title") ?? value("name"),
    passage,
    text: `${text}\n${picture}`,
    skills: tags.length > 0 ? tags : [category],
    requireForm: own.requireForm || /^(1|true)$/.test(value("usecase")),
    feedback: own.feedback || feedbackIn("incorrectfeedback"),
    hints: children(element, "hint").map((hint) => optional("hint", hint)),
    solution: optional("solution", child(element, "generalfeedback")),
  };
}

/** Reads an element that has a `<text>`, and beside it the files that the text names. */
function textReader(
  question: XmlElement,
  file: XmlFile,
  context: EntryContext,
): (part?: XmlElement) => { text: string; passage?: string } {
  const usual = child(question, "questiontext")?.attributes.format;
  return (part) => {
    const text = file.contentOf(child(part, "text")).trim();
    const format = part?.attributes.format ?? usual;
    if (format === "markdown" && /[*`]|\b_[^_]|\]\(/.test(text)) {
      context.notes.push("Its Markdown is shown as typed.");
    }
    const isHtml = format === "html" ||
      (format !== "plain_text" && /<\/[a-z]\w*>|<(br|img)\b/i.test(text));
    if (!isHtml || text === "") return { text };
    const find = pictureFinder(context, (path) => {
      const files = [...children(part, "file"), ...descendants(question, "file")];
      const found = files.find(({ attributes: { name = "" } }) =>
        path.endsWith(`/${name.normalize()}`)
      );
      return found && Buffer.from(found.text, "base64");
    });
    return fromHtmlWithPassage(text, find);
  };
}
