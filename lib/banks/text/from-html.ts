// Moodle and Canvas export text as HTML. Its words, formulas, pictures, lists, tables and emphasis
// are kept as marks. No HTML from a file ever reaches a page.

import { parseHTML } from "linkedom";
import { MathMLToLaTeX } from "mathml-to-latex";
import { InputError } from "../../text/errors.ts";
import { shortened } from "../../text/wording.ts";
import { FORMULA, LONGEST_ALT, pictureMark } from "./markup.ts";
import { DOLLAR_SIGN, IN_DOLLARS, PASSAGE } from "./to-html.ts";

/** Gives the id of the picture at an address, or throws an InputError. */
export type PictureFinder = (address: string) => string;

/** Where a block starts or ends: a line break, unless there is one already. */
const EDGE = "\v";
/** Keeps the spaces on its two sides apart. */
const EMPTY_CELL = "\f";
const BLOCK = /^(p|div|li|pre|h\d|blockquote|hr|dt|dd|tr|figure|figcaption|caption|section)$/;
const EMPHASES = {
  b: "b, strong",
  i: "i, em",
  u: "u, ins, mark, [style*=underline]",
  s: "s, del, strike, [style*=line-through]",
};
const LINE = new RegExp(`(?:${FORMULA.source}|[^\n${EDGE}])+`, "gs");

export function fromHtml(html: string, find: PictureFinder): string {
  return fromHtmlWithPassage(html, find).text;
}

/** Sets apart the passage that an export of ours put above a question. */
export function fromHtmlWithPassage(
  html: string,
  find: PictureFinder,
): { text: string; passage: string } {
  const { body } = parseHTML(`<html><body>${html}</body></html>`).document;
  const above = body.querySelector(`:scope > div.${PASSAGE}:first-child`);
  above?.remove();
  const [text, passage] = [body, above].map((part) => part ? laidOut(inside(part, find)) : "");
  return { text, passage };
}

function laidOut(text: string): string {
  return text.replace(/ +/g, " ").replace(/ ?([\n\v]) ?/g, "$1").replace(/\n?\v+/g, "\n")
    .replaceAll(EMPTY_CELL, "").trim();
}

function inside(element: Element, find: PictureFinder): string {
  return Array.from(element.childNodes, (node) => {
    if (node.nodeType === node.ELEMENT_NODE) return textOf(node as Element, find);
    if (node.nodeType !== node.TEXT_NODE) return "";
    const text = element.closest("pre")
      ? node.textContent!.replaceAll("\t", "    ").replaceAll(" ", "\u00a0")
      : node.textContent!.replace(/[\t-\r]/g, " ");
    return element.closest("pre, code") ? text.replaceAll("$", "\\$") : text;
  }).join("");
}

function textOf(element: Element, find: PictureFinder): string {
  const name = element.localName.toLowerCase();
  if (/^(svg|audio|video|iframe|object|embed)$/.test(name)) {
    throw new InputError(`It has an element that cannot be shown: <${name}>.`);
  }
  // Canvas repeats each formula for screen readers.
  if (element.matches("script, style, .hidden-readable")) return "";
  if (name === "br") return "\n";
  if (name === "img") return imageText(element, find);
  if (name === "math") return `\\(${MathMLToLaTeX.convert(element.outerHTML)}\\)`;
  if (name === "table") return tableText(element, find);
  if (element.classList.contains(DOLLAR_SIGN)) return "\\$";
  let text = inside(element, find);
  if (element.classList.contains(IN_DOLLARS)) return `$${text.slice(2, -2)}$`;
  if (name === "sup" || name === "sub") return scriptText(element);
  if (name === "li") text = bulletOf(element) + text.replace(/^[ \v]+/, "");
  const address = name === "a" ? element.getAttribute("href") ?? "" : "";
  if (/^https?:/.test(address) && !text.includes(address)) text += ` (${address})`;
  for (const [tag, selector] of Object.entries(EMPHASES)) {
    if (!element.matches(selector)) continue;
    text = text.replace(LINE, (line) => line.trim() ? `[${tag}]${line}[/${tag}]` : line);
  }
  return BLOCK.test(name) ? EDGE + text + EDGE : text;
}

function imageText(image: Element, find: PictureFinder): string {
  // The parser keeps the case of an attribute's name.
  const [address, alt] = ["src", "alt"].map((wanted) =>
    [...image.attributes].find(({ name }) => name.toLowerCase() === wanted)?.value.trim() ?? ""
  );
  // Canvas and Moodle's TeX filter show a formula as a picture.
  const tex = image.getAttribute("data-equation-content") ??
    (image.matches(".equation_image, .texrender") && (image.getAttribute("title") || alt));
  if (tex) return `\\(${tex}\\)`;
  const words = alt.replace(/\s+/g, " ").replaceAll("]", ")");
  return pictureMark({ id: find(address), alt: shortened(words, LONGEST_ALT) });
}

function scriptText(element: Element): string {
  const text = element.textContent!.trim().replace(/[%#&$_{}]/g, "\\$&");
  return text && `\\(${element.localName === "sup" ? "^" : "_"}{${text}}\\)`;
}

function bulletOf(item: Element): string {
  const list = item.parentElement!;
  if (list.localName !== "ol") return "• ";
  const at = [...list.children].indexOf(item);
  const type = list.getAttribute("type") ?? "";
  if (/^a$/i.test(type)) return `${String.fromCharCode(type.charCodeAt(0) + at)}. `;
  return `${at + Number(list.getAttribute("start") ?? 1)}. `;
}

function tableText(table: Element, find: PictureFinder): string {
  const cellText = (cell: Element): string =>
    (inside(cell, find).match(LINE) ?? []).join(" ").replace(/^ +| +$/g, "");
  const rows = [...table.querySelectorAll("tr")].filter((row) => row.closest("table") === table)
    .map((row) =>
      [...row.children].flatMap((cell) => {
        const spanned = Math.min(Number(cell.getAttribute("colspan")) || 1, 20);
        return Array.from({ length: spanned }, (_, at) => at === 0 && cellText(cell) || EMPTY_CELL);
      })
    );
  const lines = rows.map((cells) => rows.length > 1 ? `| ${cells.join(" | ")} |` : cells.join(" "));
  const caption = table.querySelector("caption");
  return (caption ? textOf(caption, find) : "") + EDGE + lines.join("\n") + EDGE;
}
