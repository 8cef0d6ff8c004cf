// A teacher's text as HTML that Moodle shows as we do, and that `from-html.ts` reads back unchanged.

import { escapeAttribute, escapeHtml, write } from "./markup.ts";

/** Moodle typesets no single dollars, so they become `\(…\)` in an element of this class. */
export const IN_DOLLARS = "in-dollars";
export const DOLLAR_SIGN = "dollar-sign";
export const PASSAGE = "passage";

export function toPortableHtml(text: string, addressOf: (picture: string) => string): string {
  const tags = (tag: string, parts: string[]): string =>
    parts.map((part) => `<${tag}>${part}</${tag}>`).join("");
  return write(text, {
    text: spaced,
    formula: ({ source, tex, displayed }) =>
      source.startsWith("$") && !displayed
        ? `<span class="${IN_DOLLARS}">\\(${spaced(tex)}\\)</span>`
        : spaced(source),
    picture: ({ id, alt }) => `<img src="${addressOf(id)}" alt="${escapeAttribute(alt)}">`,
    emphasis: (tag, inner) => tags(tag, [inner]),
    table: (rows) => tags("table", [tags("tr", rows.map((row) => tags("td", row)))]),
    dollar: `<span class="${DOLLAR_SIGN}">$</span>`,
    lineBreak: "<br>",
  });
}

/** Keeps the spaces that HTML would drop. */
function spaced(plain: string): string {
  return escapeHtml(plain).replace(/^ | $| (?= )|(?<= ) /gm, "&nbsp;").replaceAll("\n", "<br>");
}

/** Moodle asks questions one by one, so each has its passage in its own text. */
export function withPassage(
  { passage, text }: { passage?: string; text: string },
  html: (text: string) => string,
): string {
  return (passage ? `<div class="${PASSAGE}">${html(passage)}</div>` : "") + html(text);
}
