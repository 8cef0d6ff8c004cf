// One spelling for what keyboards, word processors and TeX write in several ways.

import { toPlain } from "./markup.ts";

const COMMANDS: Readonly<Record<string, string>> = {
  ...{ times: "×", cdot: "×", div: "÷", pm: "±", pi: "π", theta: "θ", infty: "∞", sqrt: "√" },
  ...{ le: "≤", leq: "≤", ge: "≥", geq: "≥", ne: "≠", neq: "≠", to: "→", rightarrow: "→" },
  ...{ left: "", right: "", displaystyle: "" },
};

const SIGNS: readonly (readonly [RegExp, string])[] = [
  [/[\u00ad\u200b]/g, ""],
  [/[‐-―−]/g, "-"],
  [/[·⋅∙∗]/g, "×"],
  [/[⁄∕]/g, "/"],
  [/\^ ?(?:\\circ|\{\\circ\})/g, "°"],
  [/(?<=\d ?[cdkm]?m)\^(?=[23]\b)/g, ""],
  [/≤/g, "<="],
  [/≥/g, ">="],
  [/→/g, "->"],
  [/(?<=\d) ?[xX] ?(?=10 ?\^)/g, "×"],
  [/\^ ?[({] ?([-+]? ?(?:[\d.]+[-+]?|\p{L})) ?[)}]/gu, "^$1"],
  [/(?<=\p{Lu}\p{Ll}?|(?<!\p{L})\p{L}|\))_\{?(\d+)\}?/gu, "$1"],
];

/** `1½ − x²` is `1 1/2 - x^2`, and `H₂O` is `H2O`. A power keeps its mark, or 10³ would be 103. */
export function standardSigns(text: string): string {
  const unfolded = text.replace(/[‘’ʼ´]/g, "'").replace(/[“”]/g, '"')
    .replace(/(?<=\d ?)[º˚]/g, "°")
    .replace(/(?<=\d)(?=[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+[⁄/][₀-₉])/g, " ")
    .replace(/[⁺⁻⁰¹²³⁴-⁹ⁿ]+(?![⁰¹²³⁴-⁹]*[⁄/][₀-₉])/g, "^$&")
    .normalize("NFKC").replace(/\s+/g, " ").trim();
  return SIGNS.reduce((text, [sign, standard]) => text.replace(sign, standard), unfolded);
}

/** A teacher's text as a learner would type it, as far as its TeX is simple. */
export function asTyped(text: string): string {
  return toPlain(text, ({ tex }) =>
    tex.replace(/\\(?:text|mathrm|mathbf)\s*\{([^{}]*)\}/g, "$1")
      .replace(/\\[dt]?frac\s*(?:\{([\w.]+)\}|(\d))\s*(?:\{([\w.]+)\}|(\d))/g, " $1$2/$3$4")
      .replace(/\\([a-z]+)/g, (command, name) =>
        Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : command)
      .replace(/√\{([\w.]+)\}/g, "√$1").replaceAll("{,}", ",").replaceAll("\\%", "%")
      .replace(/\\[,; ]|~/g, " "));
}
