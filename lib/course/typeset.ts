import { escapeHtml } from "../banks/text/markup.ts";
import katex from "katex";
import type { Html } from "../banks/protocol.ts";

const MACROS = {
  "\\hit": "\\lambda_{\\text{hit}}",
  "\\miss": "\\lambda_{\\text{miss}}",
  "\\alarm": "\\lambda_{\\text{alarm}}",
  "\\pass": "\\lambda_{\\text{pass}}",
  // A slot for a live number, which `fillFormula` replaces in the browser.
  "\\live": "\\text{@#1@}",
};

// Most formulas are the same in every variant, and a class asks for hundreds of prompts a second.
const CACHE_SIZE = 4000;
const cache = new Map<string, Html>();

/** Turns course text into HTML: `$…$` is typeset, `**…**` is bold, and the rest is escaped. */
export function typeset(markup: string): Html {
  // Punctuation stays with the formula before it, rather than starting the next line.
  return markup.split(/(\$[^$]+\$[.,:;?]?)/).map((piece) => {
    const formula = /^\$([^$]+)\$(.?)$/.exec(piece);
    if (!formula) return escapeHtml(piece).replace(/\*\*(.+?)\*\*/g, "<strong>$1</strong>");
    const [, tex, punctuation] = formula;
    return typesetFormula(punctuation ? `${tex}\\text{${punctuation}}` : tex);
  }).join("");
}

export function typesetFormula(tex: string): Html {
  let html = cache.get(tex);
  if (html === undefined) {
    html = katex.renderToString(tex, { macros: { ...MACROS }, strict: "error" })
      .replace(/<annotation .*?<\/annotation>/s, "");
    if (cache.size >= CACHE_SIZE) cache.clear();
    cache.set(tex, html);
  }
  return html;
}
