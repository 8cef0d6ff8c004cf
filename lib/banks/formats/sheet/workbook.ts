// A workbook's cells as their teacher sees them. The readers of answers take bare values, which
// would make 0.25 of 25%, and 103 of 10³.

import type { XmlElement } from "@rgrove/parse-xml";
import { strFromU8 } from "fflate";
import SSF from "ssf";
import { Row } from "../../../tables/row.ts";
import { type Table, tableOf } from "../../../tables/table.ts";
import type { Archive } from "../archive.ts";
import { child, children, descendants, readXml } from "../xml.ts";

export const WORKBOOK_INDEX = "xl/workbook.xml";

/** No bank has a heading further right. */
const MOST_COLUMNS = 300;
const SCRIPTS: Record<string, { mark: string; signs: string }> = {
  superscript: { mark: "^", signs: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻" },
  subscript: { mark: "_", signs: "₀₁₂₃₄₅₆₇₈₉₊₋₋" },
};
const PLAIN_SIGNS = "0123456789+-−";

/** A table for each sheet that shows anything. */
export function workbookTables(archive: Archive, name: string): Table[] {
  const files = archive.read((path) => /^xl\/(worksheets\/|_rels\/)?[^/]+\.(xml|rels)$/.test(path));
  const rootOf = (path: string): XmlElement | undefined =>
    files[path] && readXml(strFromU8(files[path]), name).root;
  const [index, styles] = [rootOf(WORKBOOK_INDEX), rootOf("xl/styles.xml")];
  const strings = children(rootOf("xl/sharedStrings.xml"), "si").map(richText);
  const codes = new Map(
    descendants(child(styles, "numFmts"), "numFmt").map((
      { attributes: one },
    ) => [one.numFmtId, one.formatCode]),
  );
  const formats = children(child(styles, "cellXfs"), "xf")
    .map(({ attributes: { numFmtId = "0" } }) => codes.get(numFmtId) ?? SSF.get_table()[numFmtId]);
  const date1904 = /^(1|true)$/.test(child(index, "workbookPr")?.attributes.date1904 ?? "");

  function cellText(cell: XmlElement): string {
    const { t: type = "n", s: style = "0" } = cell.attributes;
    const value = child(cell, "v")?.text ?? "";
    if (type === "inlineStr") return richText(child(cell, "is"));
    if (type === "s") return strings[Number(value)] ?? "";
    if (type === "b") return String(value === "1");
    return type === "n" && value
      ? numberText(Number(value), formats[Number(style)], date1904)
      : value;
  }

  const links = children(rootOf("xl/_rels/workbook.xml.rels"), "Relationship");
  const sheets = descendants(index, "sheet").filter(({ attributes }) =>
    !/hidden/i.test(attributes.state)
  );
  const paths = new Map(sheets.map(({ attributes }) => {
    const [, id] = Object.entries(attributes).find(([key]) => key.endsWith(":id")) ?? [];
    const target = links.find((link) => link.attributes.Id === id)?.attributes.Target ?? "";
    return [`xl/${target.replace(/^\/?(xl\/)?/, "")}`, attributes.name];
  }));
  return Array.from(paths, ([path, sheet]) => {
    const rows = children(child(rootOf(path), "sheetData"), "row").map((row, at) => {
      const cells: string[] = [];
      for (const cell of children(row, "c")) {
        const column = columnOf(cell.attributes.r) ?? cells.length;
        if (column < MOST_COLUMNS) cells[column] = cellText(cell);
      }
      return new Row(Array.from(cells, (cell) => cell ?? ""), Number(row.attributes.r ?? at + 1));
    });
    return tableOf(rows, name, { format: "xlsx", sheet });
  }).filter(({ sample }) => sample.length > 0);
}

function columnOf(reference?: string): number | undefined {
  const letters = reference?.match(/[A-Z]/g);
  return letters?.reduce((column, letter) => 26 * (column + 1) + letter.charCodeAt(0) - 65, -1);
}

function richText(string?: XmlElement): string {
  const runs = children(string, "r").map((run) => {
    const text = child(run, "t")?.text ?? "";
    const script = SCRIPTS[child(run, "rPr", "vertAlign")?.attributes.val ?? ""];
    if (!script || text.trim() === "") return text;
    return [...text].every((sign) => PLAIN_SIGNS.includes(sign))
      ? text.replace(/./g, (sign) => script.signs[PLAIN_SIGNS.indexOf(sign)])
      : `\\(${script.mark}{${text}}\\)`;
  });
  return ((child(string, "t")?.text ?? "") + runs.join(""))
    .replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
}

/** In the cell's notation, but never rounded as the cell may show it. */
function numberText(value: number, format = "General", date1904: boolean): string {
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
