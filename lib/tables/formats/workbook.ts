import { InputError } from "../../text/errors.ts";
import { counted, listed, quoted } from "../../text/wording.ts";
import { MOST_CELLS } from "../limits.ts";
import { cellText, Row } from "../row.ts";
import { sampleOf, type Table, type Visit } from "../table.ts";
import { damaged, type Entries } from "./archive.ts";
import { type Attributes, walkXml } from "./xml.ts";

const MOST_COLUMNS = 1 << 14;
const DAY_MS = 86_400_000;
/** The day number of 1970, counted from 1900 or from 1904. */
const EPOCHS = { 1900: 25_569, 1904: 24_107 };
/** The built-in number formats that show a date or a time. */
const DATE_FORMATS = /^(1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8])$/;

/** Writes cells as a person sees them, for a reader that needs more than their bare values. */
export interface Notation {
  /** `format` is a code such as `0.0%`, or the number of a built-in one. */
  number(value: number, format: string | number, from1904: boolean): string;
  /** A run of text that is a `superscript` or a `subscript`. */
  run(text: string, alignment: string): string;
}

interface Workbook {
  readonly sheets: { name: string; path: string; isHidden: boolean }[];
  readonly strings: string[];
  /** By style, whether a number is shown as a date or a time. */
  readonly isDate: boolean[];
  readonly formats: (string | number)[];
  readonly notation?: Notation;
  epoch: number;
}

/** The cells that hold anything. `merges` has, by row, the columns that are merged down, and to where. */
interface Cells {
  readonly rows: { line: number; cells: string[] }[];
  readonly merges: Map<number, [column: number, bottom: number][]>;
  width: number;
}

/** A table for each sheet that shows anything, or for the chosen sheet alone. */
export function openWorkbook(
  entries: Entries,
  name: string,
  choice?: string | number,
  notation?: Notation,
): Table[] {
  try {
    const book = readWorkbook(entries, notation);
    let room = MOST_CELLS;
    const paths = book.sheets.map(({ path }) => path);
    // Several sheets may point to one part.
    const parts = new Map(Array.from(new Set(paths), (path) => {
      const cells = readCells(entries[path], book);
      if ((room -= cells.rows.length * cells.width) >= 0) return [path, cells];
      const limit = counted(MOST_CELLS, "cell");
      throw new InputError(`${name} spans more than the limit of ${limit}. Save it as CSV.`);
    }));
    const filled = book.sheets.filter(({ path }, at) =>
      paths.indexOf(path) === at && parts.get(path)!.width > 0
    );
    const names = filled.map((one) => one.name);
    const table = ({ name: sheet, path }: Workbook["sheets"][number]): Table =>
      tableOf(parts.get(path)!, {
        name: names.length > 1 ? `${name}, sheet ${quoted(sheet)}` : name,
        facts: () => ({ format: "xlsx", sheet, sheets: names }),
      });
    const shown = filled.filter(({ isHidden }) => !isHidden);
    if (choice === undefined) return (shown.length > 0 ? shown : filled).map(table);
    const wanted = typeof choice === "string" && choice.toLowerCase();
    const chosen = book.sheets.find((one) => one.name.toLowerCase() === wanted) ??
      book.sheets[Number(choice) - 1];
    if (chosen !== undefined) return [table(chosen)];
    throw new InputError(`${name} has no sheet ${listed([choice])}, only ${listed(names)}.`);
  } catch (cause) {
    throw cause instanceof InputError ? cause : damaged(name, cause);
  }
}

function readWorkbook(entries: Entries, notation?: Notation): Workbook {
  const book: Workbook = {
    sheets: [],
    strings: [],
    isDate: [],
    formats: [],
    notation,
    epoch: EPOCHS[1900],
  };
  const links = new Map<string | undefined, string>();
  const own = { sharedStrings: "xl/sharedStrings.xml", styles: "xl/styles.xml" };
  walkXml(entries["xl/_rels/workbook.xml.rels"], {
    open: {
      Relationship({ Id, Type = "", Target = "" }): void {
        const [kind, path] = [Type.split("/").at(-1)!, `xl/${Target.replace(/^\/?(xl\/)?/, "")}`];
        if (kind === "worksheet") links.set(Id, path);
        else if (kind in own) own[kind as keyof typeof own] = path;
      },
    },
  });
  walkXml(entries["xl/workbook.xml"], {
    open: {
      workbookPr: ({ date1904 = "" }) => book.epoch = EPOCHS[/1|true/.test(date1904) ? 1904 : 1900],
      sheet({ name = "", id, state = "" }): void {
        const path = links.get(id);
        if (path && !entries[path]) throw new Error(`The part ${path} is missing.`);
        if (path) book.sheets.push({ name, path, isHidden: /hidden/i.test(state) });
      },
    },
  });
  const codes = new Map<string | undefined, string>();
  walkXml(entries[own.styles], {
    open: {
      numFmt: ({ numFmtId, formatCode = "" }) => codes.set(numFmtId, formatCode),
      // Only the formats after this tag are those of cells.
      cellXfs: () => book.isDate.length = book.formats.length = 0,
      xf({ numFmtId = "0" }): void {
        const signs = codes.get(numFmtId)?.replace(/"[^"]*"|[\\_*].|\[[^[\]]*\]/g, "");
        book.formats.push(codes.get(numFmtId) ?? Number(numFmtId));
        book.isDate.push(
          signs === undefined ? DATE_FORMATS.test(numFmtId) : /[dmyhs]/i.test(signs),
        );
      },
    },
  });
  let [text, last] = ["", ""];
  const runs = runReader(notation);
  walkXml(entries[own.sharedStrings], {
    open: { si: () => text = "", vertAlign: runs.align },
    close: {
      t: (run) => text += last = runs.text(run),
      // A guide to pronunciation is no part of the text.
      rPh: () => text = text.slice(0, text.length - last.length),
      si: () => book.strings.push(unescaped(text)),
    },
  });
  return book;
}

function readCells(xml: Uint8Array, book: Workbook): Cells {
  const sheet: Cells = { rows: [], merges: new Map(), width: 0 };
  let [line, column, type, style, value] = [0, -1, "n", 0, ""];
  const runs = runReader(book.notation);
  walkXml(xml, {
    open: {
      vertAlign: runs.align,
      row: ({ r }) => [line, column] = [Number(r) || line + 1, -1],
      c({ r, t = "n", s = "0" }): void {
        [column, type, style, value] = [r ? columnOf(r) : column + 1, t, Number(s), ""];
      },
      mergeCell({ ref = "" }): void {
        const [top, bottom = top] = ref.split(":").map((end) => Number(end.replace(/\D/g, "")));
        if (!sheet.merges.has(top)) sheet.merges.set(top, []);
        sheet.merges.get(top)!.push([columnOf(ref), bottom]);
      },
    },
    close: {
      v: (text) => value = text,
      t: (run) => value += runs.text(run),
      c(): void {
        const text = value && valueText(value, type, style, book);
        if (text === "") return;
        if (!(column >= 0 && column < MOST_COLUMNS)) throw new Error("A cell is off the sheet.");
        if (sheet.rows.at(-1)?.line !== line) sheet.rows.push({ line, cells: [] });
        sheet.rows.at(-1)!.cells[column] = text;
        sheet.width = Math.max(sheet.width, column + 1);
      },
    },
  });
  return sheet;
}

/** A run's alignment comes just before its text. */
function runReader(
  notation?: Notation,
): { align(of: Attributes): void; text(run: string): string } {
  let alignment: string | undefined;
  return {
    align: ({ val }) => alignment = val,
    text(run): string {
      const text = alignment && notation ? notation.run(run, alignment) : run;
      alignment = undefined;
      return text;
    },
  };
}

function valueText(value: string, type: string, style: number, book: Workbook): string {
  if (type === "s") return book.strings[Number(value)] ?? "";
  if (type === "b") return String(value === "1");
  if (type !== "n") return unescaped(value);
  const number = Number(value);
  if (book.notation && !isNaN(number)) {
    return book.notation.number(number, book.formats[style] ?? 0, book.epoch === EPOCHS[1904]);
  }
  // A long id has more digits than a double keeps.
  if (!book.isDate[style]) return /^\d+$/.test(value) || isNaN(number) ? value : String(number);
  const date = new Date(Math.round((number - book.epoch) * DAY_MS));
  return number >= 0 && number < 1 ? date.toJSON().slice(11, 19) : cellText(date);
}

function unescaped(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
}

/** 27 for `AB7`. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference[at] >= "A"; at++) column = 26 * column + reference.charCodeAt(at) - 64;
  return column - 1;
}

/** Cells that are merged down hold their text in every row, if they start after the line `fillAfter`. */
function tableOf(sheet: Cells, about: Pick<Table, "name" | "facts">, fillAfter = Infinity): Table {
  function visitRows(visit: Visit): void {
    const merged = new Map<number, { text: string; bottom: number }>();
    sheet.rows.some(({ line, cells }) => {
      for (const [column, bottom] of line > fillAfter && sheet.merges.get(line) || []) {
        if (cells[column]) merged.set(column, { text: cells[column], bottom });
      }
      const full = new Array<string>(sheet.width).fill("");
      for (const [column, { text, bottom }] of merged) if (line <= bottom) full[column] = text;
      cells.forEach((text, column) => full[column] = text);
      const row = new Row(full, line);
      return !row.isBlankFrom(0) && visit(row);
    });
  }
  return {
    ...about,
    ...sampleOf(visitRows, true),
    scan: (visit) => Promise.resolve(visitRows((row) => void visit(row))),
    ...sheet.merges.size > 0 && { unmergedAfter: (line: number) => tableOf(sheet, about, line) },
  };
}
