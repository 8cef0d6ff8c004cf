import writeExcelFile, { type Cell as SheetCell } from "write-excel-file/universal";
import type { SkillModel } from "../models/model.ts";
import { sharedTable, type TableName, type TableOptions, TABLES, tablesFor } from "./tables.ts";
import { Passes } from "./tables/passes.ts";
import type { Cell } from "./tables/table.ts";

/** The workbook is built in memory, so a sheet stops well short of Excel's million rows. */
const MOST_CELLS = 500_000;
const WIDEST_COLUMN = 90;
const MEASURED_ROWS = 200;

/** An Excel workbook with each of the model's tables on a sheet, after one that lists them. */
export async function workbook(
  model: SkillModel,
  options: TableOptions = {},
  names: readonly TableName[] = tablesFor(model, options),
): Promise<Uint8Array> {
  const contents: Cell[][] = model.training.warnings.map((warning) => ["Warning", warning]);
  const passes = new Passes(options.cut);
  const sheets = names.flatMap((name) => {
    const { columns, rows, warnings } = sharedTable(model, name, options, passes);
    const most = Math.floor(MOST_CELLS / columns.length);
    const taken = [];
    for (const row of rows) if (taken.push(row) > most) break;
    const isWhole = taken.length <= most;
    const notes = isWhole
      ? warnings.filter((warning) => !model.training.warnings.includes(warning))
      : [`It is too large for this workbook. Export the table "${name}" as CSV.`];
    contents.push([name, TABLES[name], notes.join(" ")]);
    return isWhole ? sheetOf(name, columns, taken) : [];
  });
  const first = sheetOf("contents", ["sheet", "holds", "notes"], contents);
  const blob = await writeExcelFile([first, ...sheets]).toBlob();
  return new Uint8Array(await blob.arrayBuffer());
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
