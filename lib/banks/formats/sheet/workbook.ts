// A workbook's cells as their teacher sees them. The readers of answers take bare values, which
// would make 0.25 of 25%, and 103 of 10³.

import SSF from "ssf";
import { openWorkbook } from "../../../tables/formats/workbook.ts";
import type { Table } from "../../../tables/table.ts";
import type { Archive } from "../archive.ts";

export const WORKBOOK_INDEX = "xl/workbook.xml";

const SCRIPTS: Record<string, { mark: string; signs: string }> = {
  superscript: { mark: "^", signs: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻" },
  subscript: { mark: "_", signs: "₀₁₂₃₄₅₆₇₈₉₊₋₋" },
};
const PLAIN_SIGNS = "0123456789+-−";

export function workbookTables(archive: Archive, name: string): Table[] {
  const entries = archive.read((path) => /\.(xml|rels)$/.test(path));
  return openWorkbook(entries, name, undefined, { number: numberText, run: runText });
}

function runText(text: string, alignment: string): string {
  if (!Object.hasOwn(SCRIPTS, alignment) || text.trim() === "") return text;
  const { mark, signs } = SCRIPTS[alignment];
  return [...text].every((sign) => PLAIN_SIGNS.includes(sign))
    ? text.replace(/./g, (sign) => signs[PLAIN_SIGNS.indexOf(sign)])
    : `\\(${mark}{${text}}\\)`;
}

/** In the cell's notation, but never rounded as the cell may show it. */
function numberText(value: number, given: string | number, date1904: boolean): string {
  const format = typeof given === "string" ? given : SSF.get_table()[given] ?? "General";
  const signs = format.replace(/"[^"]*"|\\.|\[[^\]]*\]/g, "");
  if (signs.includes("%")) return `${withoutNoise(100 * value)}%`;
  if (/E[-+]/i.test(signs)) return withoutNoise(value).toExponential().replace("e+", "e");
  if (/[?#] ?\/ ?[?#\d]/.test(signs)) {
    const exact = [signs, signs.includes(" ") ? "# ????/????" : "????/????"]
      .map((code) => SSF.format(code, value).trim().replace(/\s+/g, " ").replace(/ ?\/ ?/, "/"))
      .find((text) => Math.abs(fractionValue(text) - Math.abs(value)) < 1e-12);
    if (exact) return exact;
  } else if (SSF.is_date(format)) return SSF.format(format, value, { date1904 });
  return String(withoutNoise(value));
}

function fractionValue(text: string): number {
  const [, whole = 0, top = 0, bottom = 1] = /(?:(\d+)(?: |$))?(?:(\d+)\/(\d+))?$/.exec(text)!;
  return Number(whole) + Number(top) / Number(bottom);
}

/** 0.1 + 0.2 is 0.3, and a third keeps all of its digits. */
function withoutNoise(value: number): number {
  const short = Number(value.toPrecision(12));
  return short === Number(value.toPrecision(15)) ? short : value;
}
