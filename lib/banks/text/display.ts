// A teacher's text for pages. Nothing here runs KaTeX: formulas were typeset before being stored.

import { shortened } from "../../text/wording.ts";
import type { Html } from "../protocol.ts";
import { escapeAttribute, escapeHtml, toPlain, write } from "./markup.ts";

/** One question's formulas, by their source. Any that it lacks is shown as it was typed. */
export interface Typeset {
  /** Loaded only when it is needed, being a hundred times the size of the source. */
  html(): Readonly<Record<string, Html>>;
  /** Each as plain text, such as `1/2 × x²`. */
  readonly lines: Readonly<Record<string, string>>;
  /** Why formulas are missing. */
  readonly notes: readonly string[];
}

export const NOT_TYPESET: Typeset = { html: () => ({}), lines: {}, notes: [] };
export const PICTURES_ADDRESS = "/api/pictures/";

const LONGEST_LABEL = 60;
/** TeX is longer than what it stands for, but seldom by more than this. */
const READ_FOR_LABEL = 8 * LONGEST_LABEL;

/** Shows the texts of one question. */
export class Display {
  #formulas?: Readonly<Record<string, Html>>;

  constructor(private readonly typeset: Typeset = NOT_TYPESET) {}

  /** Only inline elements, so that it can stand in a paragraph or a label. */
  html(text: string): Html {
    const spans = (role: string, parts: string[]): string =>
      parts.map((part) => `<span role="${role}">${part}</span>`).join("");
    return write(text, {
      text: spaced,
      formula: ({ source }) =>
        (this.#formulas ??= this.typeset.html())[source] ?? spaced(source).replaceAll("\n", "<br>"),
      picture: ({ id, alt }) =>
        `<img src="${PICTURES_ADDRESS}${escapeAttribute(id)}" alt="${
          escapeAttribute(alt || "A picture")
        }">`,
      emphasis: (tag, inner) => `<${tag}>${inner}</${tag}>`,
      table: (rows) => spans("table", [spans("row", rows.map((row) => spans("cell", row)))]),
      dollar: "$",
      lineBreak: "<br>",
    });
  }

  line(text: string): string {
    return toPlain(text, ({ source, tex }) => this.typeset.lines[source] ?? tex);
  }

  /** Its first words. */
  label(text: string): string {
    return shortened(this.line(text.slice(0, READ_FOR_LABEL)), LONGEST_LABEL).toWellFormed();
  }
}

function spaced(plain: string): Html {
  return escapeHtml(plain).replace(/^ +/gm, (indent) => "&nbsp;".repeat(indent.length));
}
