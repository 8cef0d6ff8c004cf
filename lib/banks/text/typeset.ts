// Typesets a question's formulas. A few bytes of TeX can take KaTeX minutes or gigabytes, so only a
// job's process calls this, never the server's.

import { cpuUsage } from "node:process";
import { createContext, Script } from "node:vm";
import katex from "katex";
import { counted, quoted } from "../../text/wording.ts";
import type { Html } from "../protocol.ts";
import { type Question, textsOf } from "../question.ts";
import type { Typeset } from "./display.ts";
import { type Formula, formulasIn } from "./markup.ts";
import { lineOf } from "./one-line.ts";

export const TYPESET_LIMITS = {
  /** In all of a question's formulas. A command is one, and braces and spaces are none. */
  symbols: 1500,
  htmlLength: 300_000,
  /** Of processor time, for one formula. */
  milliseconds: 200,
  /** No length in a formula may be larger. KaTeX itself limits only positive ones. */
  ems: 50,
} as const;

/** KaTeX makes no links or attributes unless it is told to trust. */
const SETTINGS = { strict: false, maxSize: 10 } as const;
const MOST_EXPANSIONS = 500;
/** A macro of the teacher's may be as long as its formula, so its expansions are limited to this length. */
const MOST_EXPANDED = 20_000;
const DEFINES = /\\([gex]?def|(re)?newcommand|providecommand)\b/;
/** KaTeX sets up every column before it reads any. */
const MANY_COLUMNS = /(?<!\\end\{)align(ed)?at\*?\}(?!\{\d\d?\}|\d)/;
const TOO_MUCH = "the question has too much to typeset";
const TOO_SLOW = "it takes too long to typeset";
const MOST_NOTES = 5;

const timed = { script: new Script("work()"), context: createContext({}) };

export function typesetQuestion(question: Question): Typeset {
  const html: Record<string, Html> = {};
  const lines: Record<string, string> = {};
  const faults = new Map<string, string>();
  let { symbols, htmlLength }: Record<string, number> = TYPESET_LIMITS;
  for (const formula of textsOf(question).flatMap(formulasIn)) {
    const { source, tex } = formula;
    if (faults.has(source)) continue;
    try {
      // A formula that is repeated takes its room on the page each time.
      const size = tex.match(/\\[a-z]+|[^\s{}]/gi)?.length ?? 0;
      if (size > symbols) throw new Error(TOO_MUCH);
      symbols -= size;
      const made = html[source] ?? typeset(formula);
      if ((htmlLength -= made.length) < 0) throw new Error(TOO_MUCH);
      html[source] = made;
      lines[source] ??= lineOf(made) ?? tex;
    } catch (error) {
      const cause = causeOf(error as Error);
      if (cause === TOO_SLOW || htmlLength < 0) symbols = 0;
      faults.set(source, cause);
      delete html[source];
    }
  }
  const notes = [...faults].map(([source, cause]) =>
    `The formula ${quoted(source)} is shown as typed: ${cause}.`
  );
  const more = notes.splice(MOST_NOTES).length;
  if (more > 0) notes.push(`The same holds for ${counted(more, "other formula")}.`);
  return { html: () => html, lines, notes };
}

function typeset({ tex, displayed }: Formula): Html {
  if (MANY_COLUMNS.test(tex.replace(/\s/g, ""))) throw new Error("it has too many columns");
  const maxExpand = DEFINES.test(tex) ? Math.ceil(MOST_EXPANDED / tex.length) : MOST_EXPANSIONS;
  const settings = {
    ...SETTINGS,
    maxExpand: Math.min(maxExpand, MOST_EXPANSIONS),
    displayMode: displayed,
  };
  const html = inTime(() => katex.renderToString(tex, settings));
  for (const [, ems] of html.matchAll(/[: ]-?(\d[\d.e+]*)em[;"]/g)) {
    if (Number(ems) > TYPESET_LIMITS.ems) throw new Error("it reaches far outside its line");
  }
  return `<span class="${displayed ? "formula displayed" : "formula"}">${html}</span>`;
}

/** The timer counts wall time, so on a busy machine a formula is given longer. */
function inTime<T>(work: () => T): T {
  timed.context.work = work;
  for (let timeout = TYPESET_LIMITS.milliseconds * 1.5;; timeout *= 2) {
    const before = cpuUsage();
    try {
      return timed.script.runInContext(timed.context, { timeout });
    } catch (error) {
      if ((error as { code?: string }).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      if (cpuUsage(before).user / 1000 >= TYPESET_LIMITS.milliseconds) throw new Error(TOO_SLOW);
    }
  }
}

function causeOf(error: Error): string {
  if (error instanceof RangeError) return "it is too deeply nested";
  return (error as katex.ParseError).rawMessage ?? error.message;
}
