// Moodle's GIFT. Each question is parsed alone, so that a fault in one costs no other.

import { checkCount } from "../../check.ts";
import type { MoodleAnswer, MoodleAnswers } from "../../kinds/kind.ts";
import { fromRange, readTolerance } from "../../kinds/number/numbers.ts";
import { BANK_LIMITS, type Question } from "../../question.ts";
import { fromHtml, fromHtmlWithPassage } from "../../text/from-html.ts";
import type { Entry, EntryContext } from "../entries.ts";
import {
  ANYTHING,
  categorySkills,
  extra,
  type Extras,
  fromMoodle,
  pictureFinder,
  plainNumber,
  unsupported,
} from "../moodle.ts";
import {
  cutAt,
  type GiftAnswer,
  parseAnswers,
  parseQuestion,
  SAFE_ARROW,
  unescaped,
} from "./syntax.ts";

interface Block {
  readonly line: number;
  readonly category: string;
  readonly lines: string[];
  readonly comments: string[];
}

/** Turns an escaped text into ours. */
type TextReader = (text: string) => string;

const FORMAT = /^\s*\[(html|markdown|plain|moodle)\]/;
const BLANKS_AMONG_ANSWERS = /(?<=[^\s}][ \t]{0,20})\n(?:[ \t]*\n){1,9}(?=[ \t]*[=~#}])/g;
const TRUTH = /^(TRUE|FALSE|true|false|True|False|T|F)\s*(?=#|$)/;
/** Escaped HTML is far longer than its text. Pictures that are written into it do not count. */
const LONGEST_SOURCE = 10 * BANK_LIMITS.passage;

export function isGift(text: string): boolean {
  return /^[ \t]*(::|\$CATEGORY:)|\{\s*([=~#]|(T|F|TRUE|FALSE)\s*[#}])/m.test(text);
}

export function giftEntries(text: string): Entry[] {
  const blocks = blocksOf(text);
  const skills = categorySkills(blocks.map(({ category }) => category));
  return blocks.map((block) => ({
    line: block.line,
    text: block.lines.join(" "),
    group: block.category,
    read: (context) => read(block, skills.get(block.category)!, context),
  }));
}

function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  let category = "";
  let comments: string[] = [];
  let open: Block | undefined;
  // Moodle ends a question at a blank line even among its answers, which no author means.
  const lines = text.replace(
    BLANKS_AMONG_ANSWERS,
    (blanks) => blanks.replace(/\n[ \t]*(?=\n)/g, "\n//"),
  );
  lines.split("\n").forEach((raw, at) => {
    const line = raw.trim();
    const startsAnother = line.startsWith("::") && /(?<!\\)\}$/.test(open?.lines.at(-1) ?? "");
    if (open && (line === "" || startsAnother)) [open, comments] = [undefined, []];
    if (line.startsWith("//")) comments.push(raw.trimStart().replace(/^\/\/ ?/, ""));
    else if (/^\$CATEGORY:/i.test(line)) category = line.slice("$CATEGORY:".length).trim();
    else if (line !== "") {
      if (!open) blocks.push(open = { line: at + 1, category, lines: [], comments });
      open.lines.push(line);
    }
  });
  return blocks;
}

function read(
  { lines, comments }: Block,
  category: string,
  context: EntryContext,
): Question | string {
  const source = lines.join("\n");
  checkCount(source.replace(/;base64,[\w+/]+/g, "").length, "character", LONGEST_SOURCE);
  const { title, text, list, generalFeedback } = parseQuestion(source);
  const format = FORMAT.exec(text)?.[1] ?? "moodle";
  const textOf = textReader(format, context);
  if (list === undefined) return context.optional("passage", () => textOf(text));
  const extras = extrasIn(comments);
  const tags = comments.filter((comment) => !/^(>|(Hint|Feedback|Answer \d+):)/i.test(comment))
    .flatMap((comment) =>
      Array.from(
        comment.matchAll(/\[tag:((?:\\.|[^\]])+)\]/g),
        ([, tag]) => tag.replace(/\\([\]\\])/g, "$1"),
      )
    );
  const answers = fromMoodle(answersOf(list, textOf, context.notes), extras, context.notes);
  return {
    ...answers,
    ...format === "html"
      ? fromHtmlWithPassage(unescaped(text.replace(FORMAT, "")), pictureFinder(context))
      : { text: textOf(text) },
    title: unescaped(title),
    skills: tags.length > 0 ? tags : [category],
    feedback: answers.feedback || (extra(extras, "Feedback") ?? ""),
    hints: extras.flatMap(([name, value]) => /^hint$/i.test(name) ? value : []),
    solution: context.optional("solution", () => textOf(generalFeedback)),
  };
}

/** `// Name: value`, which goes on in lines that start with `// >`. */
function extrasIn(comments: readonly string[]): Extras {
  const found = comments.join("\n").matchAll(/^ *([\w ]+):(.*(?:\n>.*)*)/gm);
  return Array.from(found, ([, name, value]) => [name, value.replace(/\n> ?/g, "\n").trim()]);
}

function answersOf(list: string, textOf: TextReader, notes: string[]): MoodleAnswers {
  if (list === "") throw unsupported("essay");
  const truth = TRUTH.exec(list);
  if (truth) {
    // Moodle shows the first feedback after a wrong answer.
    const [ifWrong, ifRight] = cutAt(list.slice(truth[0].length + 1), "#").map(textOf);
    const answers = [
      { text: truth[1], weight: 100, feedback: ifRight, tolerance: 0 },
      { text: "", weight: 0, feedback: ifWrong, tolerance: 0 },
    ];
    return { type: "truefalse", answers };
  }
  const isNumber = list.startsWith("#");
  const given = parseAnswers(isNumber ? list.slice(1).trim() : list, notes);
  const withText = (read: (text: string) => Partial<MoodleAnswer>): MoodleAnswer[] =>
    given.map((answer) => ({
      ...{ text: "", tolerance: 0, weight: weightOf(answer), feedback: textOf(answer.feedback) },
      ...read(answer.text),
    }));
  if (isNumber) return { type: "numerical", answers: withText(numberOf) };
  if (given.some(({ mark }) => mark === "~")) {
    const several = given.every((answer) => weightOf(answer) < 100) &&
      given.some(({ weight }) => weight! > 0);
    return { type: "multichoice", several, answers: withText((text) => ({ text: textOf(text) })) };
  }
  const pairs = given.filter(({ text, weight }) => weight === undefined && text.includes("->"));
  if (given.length > 1 && pairs.length === given.length) throw unsupported("matching");
  // What is to be typed is taken letter for letter.
  const typed = (text: string): string =>
    unescaped(text.replace(FORMAT, "")).replaceAll(SAFE_ARROW, "->");
  return { type: "shortanswer", answers: withText((text) => ({ text: typed(text) })) };
}

function weightOf({ mark, weight }: GiftAnswer): number {
  return weight ?? (mark === "=" ? 100 : 0);
}

function numberOf(given: string): Pick<MoodleAnswer, "text" | "tolerance"> {
  const [low, high] = given.split("..").map((end) => Number(end.trim() || NaN));
  if (Number.isFinite(low + high)) return fromRange(low, high);
  const [value, margin = ""] = given.split(":").map((part) => part.trim());
  const text = plainNumber(value) || ANYTHING;
  return { text, tolerance: text === ANYTHING ? 0 : readTolerance(margin, text) };
}

/** A text has its question's format, unless it names another. */
function textReader(usual: string, context: EntryContext): TextReader {
  return (given) => {
    const format = FORMAT.exec(given)?.[1] ?? usual;
    const text = unescaped(given.replace(FORMAT, ""));
    if (format === "html") return fromHtml(text, pictureFinder(context));
    if (format !== "plain" && /<\/[a-z]\w*>|<(br|img)\b/i.test(text)) {
      context.notes.push(
        "Its HTML tags are shown as typed. To use them, start its text with [html].",
      );
    }
    if (format === "markdown" && /[*`]|\b_[^_]|\]\(/.test(text)) {
      context.notes.push("Its Markdown is shown as typed.");
    }
    return text;
  };
}
