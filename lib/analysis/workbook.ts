import writeExcelFile, { type Cell as SheetCell } from "write-excel-file/universal";
import type { SkillModel } from "../models/model.ts";
import { type Notice, notice, type Severity } from "../notices/notice.ts";
import {
  sharedTable,
  type TableName,
  type TableOptions,
  TABLES,
  tablesFor,
  tablesOfItsKind,
} from "./tables.ts";
import { TableCache } from "./tables/cache.ts";
import type { Cell } from "./tables/table.ts";

/** The workbook is built in memory, so a sheet stops well short of Excel's million rows. */
const MOST_CELLS = 500_000;
const WIDEST_COLUMN = 90;
const MEASURED_ROWS = 200;

/** An Excel workbook with each of the model's tables on a sheet, after one that lists them. */
export async function workbook(
  model: SkillModel,
  options: TableOptions = {},
  names?: readonly TableName[],
): Promise<Uint8Array> {
  return (await makeWorkbook(model, options, names)).bytes;
}

/** The same, with a notice of each table that was left out. */
export async function makeWorkbook(
  model: SkillModel,
  options: TableOptions,
  asked?: readonly TableName[],
): Promise<{ bytes: Uint8Array; notices: Notice[] }> {
  const names = asked ?? tablesFor(model, options);
  const tooLarge: TableName[] = [];
  const contents: Cell[][] = model.training.warnings.map((warning) => ["Warning", warning]);
  const cache = new TableCache(options.cut);
  const sheets = names.flatMap((name) => {
    const { columns, rows, warnings } = sharedTable(model, name, options, cache);
    const most = Math.floor(MOST_CELLS / columns.length);
    const taken = [];
    for (const row of rows) if (taken.push(row) > most) break;
    const isWhole = taken.length <= most;
    const notes = isWhole
      ? warnings.filter((warning) => !model.training.warnings.includes(warning))
      : [`It is too large for this workbook. Export the table "${name}" as CSV.`];
    if (!isWhole) tooLarge.push(name);
    contents.push([name, TABLES[name], notes.join(" ")]);
    return isWhole ? sheetOf(name, columns, taken) : [];
  });
  const first = sheetOf("contents", ["sheet", "holds", "notes"], contents);
  const blob = await writeExcelFile([first, ...sheets]).toBlob();
  const missing = asked ? [] : tablesOfItsKind(model).filter((name) => !names.includes(name));
  const leftOut = (names: TableName[], severity: Severity, why: string): Notice[] =>
    names.length === 0 ? [] : [
      notice("table-left-out", severity, `The workbook leaves out ${names.join(", ")}: ${why}.`),
    ];
  return {
    bytes: new Uint8Array(await blob.arrayBuffer()),
    notices: [
      ...leftOut(tooLarge, "warning", "a sheet takes 500,000 cells, so export more as CSV"),
      ...leftOut(missing, "info", "export one by its name to see what it needs"),
    ],
  };
}

interface Sheet {
  sheet: string;
  data: SheetCell[][];
  columns: { width: number }[];
  stickyRowsCount: number;
}

/** Text goes into cells of text, which a spreadsheet never runs as formulas. */
function sheetOf(sheet: string, headings: readonly string[], rows: (readonly Cell[])[]): Sheet {
  const measured = [headings, ...rows.slice(0, MEASURED_ROWS)];
  const widthOf = (column: number): number =>
    Math.max(...measured.map((row) => String(row[column] ?? "").length));
  return {
    sheet,
    data: [headings.map((value) => ({ value, fontWeight: "bold" })), ...rows as Cell[][]],
    columns: headings.map((_, column) => ({ width: Math.min(WIDEST_COLUMN, widthOf(column) + 2) })),
    stickyRowsCount: 1,
  };
}
