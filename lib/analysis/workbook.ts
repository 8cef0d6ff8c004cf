import type { SkillModel } from "../models/model.ts";
import { type Notice, notice, type Severity } from "../notices/notice.ts";
import { noticesOf } from "../notices/stored.ts";
import { inFields } from "../settings/fields.ts";
import { LONGEST_CELL, type Packer, xlsxBytes } from "../tables/xlsx-writer.ts";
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
const CUT_SHORT = "A cell was cut at Excel's 32,767 characters. The table's CSV has all of it.";

const isTooLong = (cell: Cell): boolean => typeof cell === "string" && cell.length > LONGEST_CELL;

/** An Excel workbook with each of the model's tables on a sheet, after one that lists them. */
export function workbook(
  model: SkillModel,
  options: TableOptions = {},
  names?: readonly TableName[],
): Promise<Uint8Array> {
  return Promise.resolve().then(() => makeWorkbook(model, options, names).bytes);
}

/** The same, with a notice of each table that was left out. */
export function makeWorkbook(
  model: SkillModel,
  options: TableOptions,
  asked?: readonly TableName[],
  packer?: Packer,
): { bytes: Uint8Array; notices: Notice[] } {
  const names = asked ?? tablesFor(model, options);
  const [tooLarge, shortened]: TableName[][] = [[], []];
  const contents: Cell[][] = noticesOf(model.training).map((
    notice,
  ) => ["Warning", inFields(notice)]);
  const cache = new TableCache(options.cut, !asked);
  const sheets = names.flatMap((name) => {
    const { columns, rows, notices } = sharedTable(model, name, options, cache);
    const most = Math.floor(MOST_CELLS / columns.length);
    const taken: (readonly Cell[])[] = [];
    for (const row of rows) if (taken.push(row) > most) break;
    const isWhole = taken.length <= most;
    const notes = isWhole
      ? name === "summary" ? [] : notices.map(inFields)
      : [`It is too large for this workbook. Export the table "${name}" as CSV.`];
    if (!isWhole) tooLarge.push(name);
    else if (taken.some((row) => row.some(isTooLong))) {
      shortened.push(name);
      notes.push(CUT_SHORT);
    }
    contents.push([name, TABLES[name], notes.join(" ")]);
    return isWhole ? { name, headings: columns, rows: taken } : [];
  });
  const first = { name: "contents", headings: ["sheet", "holds", "notes"], rows: contents };
  const missing = asked ? [] : tablesOfItsKind(model).filter((name) => !names.includes(name));
  const leftOut = (names: TableName[], severity: Severity, why: string): Notice[] =>
    names.length === 0 ? [] : [
      notice("table-left-out", severity, `The workbook leaves out ${names.join(", ")}: ${why}.`),
    ];
  return {
    bytes: xlsxBytes([first, ...sheets], packer),
    notices: [
      ...leftOut(tooLarge, "warning", "a sheet takes 500,000 cells, so export more as CSV"),
      ...shortened.map((name) =>
        notice("cell-cut-short", "warning", `Sheet "${name}": ${CUT_SHORT}`)
      ),
      ...leftOut(missing, "info", "export one by its name to see what it needs"),
    ],
  };
}
