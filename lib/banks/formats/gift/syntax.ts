// The parts of one GIFT question. Moodle splits at every bare `=`, even in a formula or in feedback.
// Authors seldom mean that, so here the layout decides which marks start an answer.

import { InputError } from "../../../text/errors.ts";
import { quoted } from "../../../text/wording.ts";

/** Texts are still escaped. */
export interface GiftQuestion {
  readonly title: string;
  /** With a blank where the answers stood, unless that was at its end. */
  readonly text: string;
  /** Undefined for a description. */
  readonly list?: string;
  readonly generalFeedback: string;
}

export interface GiftAnswer {
  readonly mark: "=" | "~";
  readonly weight?: number;
  readonly text: string;
  readonly feedback: string;
}

/** In Moodle `->` makes a matching question, and has no escape. With a wildcard it still passes. */
export const SAFE_ARROW = "-*>";
/** Escaped or not. A closing `$` never follows a mark, as it would in `=$a ~$b`. */
const FORMULA =
  /\$\$[^$]+\$\$|\\\(.{1,2000}?\\\)|\\\[.{1,2000}?\\\]|\$(?=\S)(?:\\.|[^$\\\n])+(?<=[^\s=~#{])\$(?!\d)/gs;
/** What looks like a formula is none if it runs over the start of an answer or of feedback. */
const STRUCTURE = /\{\s*[=~#]|\{\n|\n[=~#}]|\s#|^\$[^$].*\s[=~]\S/s;
/** TeX commands that GIFT would take for a line break and some letters. */
const TEX_WITH_N = /\\\\|\\(?=n(e|eq|u|abla|ot|otin|eg|i|mid|leq|geq)(?![a-z]))/g;
/** Signs that an `=` belongs to an equation: it follows the like of `x` or `pH`, or stands by these. */
const SYMBOL = /^(\p{L}|\p{L}?\p{Lu}+)$/u;
const ALGEBRA = /[+*/^<>()×√]|\d\p{L}\b/u;
const MOST_MARKS = 300;
const WEIGHT = /^\s*%(-?\d+(?:[.,]\d+)?)%(?=.)/s;

export function parseQuestion(source: string): GiftQuestion {
  const [, title = "", body] = /^(?:::((?:\\.|[^\\])*?)::)?(.*)$/s.exec(source.trim())!;
  const groups = braceGroups(body);
  if (groups.length === 0) return { title, text: body, generalFeedback: "" };
  if (groups.some(([start]) => /^\{\s*\d*:[A-Z_]+:/.test(body.slice(start)))) {
    throw new InputError("Cloze questions are not supported.");
  }
  const marked = groups.filter(([start, end]) =>
    /^\{\s*([=~#]|(T|F|TRUE|FALSE)\s*[#}])/i.test(body.slice(start, end + 1))
  );
  const [[start, end], second] = marked.length > 0 ? marked : groups;
  if (second) {
    throw new InputError(
      "It has a second {. Put a blank line between questions; several gaps in one are not supported.",
    );
  }
  const [before, after] = [body.slice(0, start).trim(), body.slice(end + 1).trim()];
  const [list, generalFeedback] = cutAt(body.slice(start + 1, end), "####");
  const text = after ? `${before} _____${/^[.,;:?!]/.test(after) ? "" : " "}${after}` : before;
  return { title, text, list: list.trim(), generalFeedback };
}

export function parseAnswers(given: string, notes: string[]): GiftAnswer[] {
  // A lone short answer needs no mark.
  const list = /^[=~]/.test(given) ? given : `=${given}`;
  const starts = answerStarts(masked(list), notes);
  return starts.map((start, at) => {
    // A choice's key may be marked `~=`.
    const piece = list.slice(start, starts[at + 1]).replace(/^~=/, "=");
    const [answer, feedback] = cutAt(piece.slice(1), "#");
    const weight = WEIGHT.exec(answer.trimEnd());
    return {
      mark: piece[0] as GiftAnswer["mark"],
      weight: weight ? Number(weight[1].replace(",", ".")) : undefined,
      text: answer.slice(weight?.[0].length),
      feedback,
    };
  });
}

/** What comes before and after the first bare `mark`. */
export function cutAt(text: string, mark: string): [string, string] {
  const at = masked(text).indexOf(mark);
  return at < 0 ? [text, ""] : [text.slice(0, at), text.slice(at + mark.length)];
}

export function unescaped(text: string): string {
  return text.replace(FORMULA, (formula) => formula.replace(TEX_WITH_N, "\\\\"))
    .replace(/\\([\\:=~#{}n])/g, (_, sign) => sign === "n" ? "\n" : sign).trim();
}

export function escaped(text: string): string {
  return text.replace(/[\\:=~#{}]/g, "\\$&");
}

function answerStarts(list: string, notes: string[]): number[] {
  const hasLines = /\n[=~]/.test(list);
  const isChoice = /(^|\s)~/.test(list) || (!hasLines && list.includes("~"));
  const starts: number[] = [];
  const doubtful: number[] = [];
  const marks = [...list.matchAll(/~=?|=/g)];
  if (marks.length > MOST_MARKS) {
    throw new InputError(`It has over ${MOST_MARKS} bare = and ~ signs.`);
  }
  for (const { 0: mark, index: at } of marks) {
    const [before, after] = [list.slice(starts.at(-1), at), list.slice(at + 1)];
    const inFeedback = before.includes("#");
    const leads = /\s$/.test(before) && /^\S/.test(after);
    if (at === 0 || before.endsWith("\n") || mark === "~=") starts.push(at);
    else if (hasLines) {
      if (leads && !inFeedback && mark === "~") starts.push(at);
      else if (leads && !inFeedback) doubtful.push(at);
    } else if (mark === "~" || leads) starts.push(at);
    else if (inFeedback) {
      if (isChoice) doubtful.push(at);
      else if (/^[^=]*#/.test(after)) starts.push(at);
    } else if (isChoice) doubtful.push(at);
    else if (startsSpelling(list, before.slice(1), after, notes)) starts.push(at);
  }
  // A choice needs one key, so a doubtful mark starts an answer only where nothing else is the key.
  if (!isChoice || starts.some((at) => /^(~?=|~\s*%[1-9])/.test(list.slice(at)))) return starts;
  if (doubtful.length > 1) {
    throw new InputError("It is unclear which = marks its key. Put \\ before the others.");
  }
  return [...starts, ...doubtful].sort((a, b) => a - b);
}

/** Whether an `=` among short answers on one line starts another, as in `=colour=color`. */
function startsSpelling(list: string, before: string, rest: string, notes: string[]): boolean {
  const [after] = rest.split(/[=#]/);
  if (/^\s/.test(after)) return /^=\s/.test(list) && /\s$/.test(before);
  const splits = !SYMBOL.test(before.trim()) && !ALGEBRA.test(`${before} ${after}`);
  notes.push(
    `${quoted(`${before}=${after}`)} is read as ${
      splits ? "two answers. For one, write \\=" : "one answer. For two, put a space before the ="
    }.`,
  );
  return splits;
}

/** The text at its own length, with its formulas and escaped signs made harmless. */
function masked(text: string): string {
  const blank = (found: string): string => "_".repeat(found.length);
  return text.replace(FORMULA, (found) => STRUCTURE.test(found) ? found : blank(found))
    .replace(/\\./gs, blank);
}

function braceGroups(text: string): [start: number, end: number][] {
  const groups: [number, number][] = [];
  let [depth, start] = [0, 0];
  for (const { 0: brace, index } of masked(text).matchAll(/[{}]/g)) {
    if (brace === "{" && depth++ === 0) start = index;
    else if (brace === "}" && depth > 0 && --depth === 0) groups.push([start, index]);
  }
  if (depth === 0) return groups;
  throw new InputError("Its { has no }. Mind that a blank line ends a question.");
}
