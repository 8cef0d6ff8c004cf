import { CellCache, copyOf } from "../../tables/cell-cache.ts";
import type { Row } from "../../tables/row.ts";
import type { Sheet } from "../sheet/sheet.ts";
import { Ids, NO_ID } from "./ids.ts";

/** `across` counts a wide table's columns of answers. In a long one an id may be `NO_ID`. */
type VisitPair = (row: Row, student: number, item: number, across: number) => void;

/** A table's students and items, and a walk over its pairs of them. */
export interface PairWalk {
  readonly students: Ids;
  readonly items: Ids;
  scan(visit: VisitPair): Promise<void>;
}

export function pairsIn(sheet: Sheet): PairWalk {
  return sheet.layout === "long" ? longPairs(sheet) : widePairs(sheet);
}

export function leaveOutNameless(sheet: Sheet, row: Row, id: string): void {
  sheet.leaveOut(`rows with no ${id}`);
  const words = (rows: string, where: string): string =>
    `Left out ${rows} with no ${id}, ${where}.`;
  sheet.warnOnce("rows-without-id", row.line, "row", words);
}

function longPairs(sheet: Sheet): PairWalk {
  const [item, filter] = [sheet.all("item"), sheet.one("filter")];
  const unit = [...sheet.all("quiz"), ...sheet.all("unit")];
  const students = new Ids(sheet, "student", sheet.all("student"));
  const names = new Ids(sheet, "item", item);
  const items = unit.length > 0 ? new Ids(sheet, "item", [...unit, ...item]) : names;
  /** By item, the position of its name without its unit. */
  const nameOf: number[] = [];
  const last = sheet.table.complete && sheet.one("student") ? sheet.body.at(-1) : undefined;
  const totalLine = /^(grand )?totals?$/i.test(last?.cells[0] ?? "") ? last!.line : -1;
  const keepsQuiz = sheet.one("quiz") && sheet.options.earlier?.quizIds;
  const skip = sheet.platform?.skip;
  const isSkipped = filter && new CellCache((text) => skip!.cells.test(text));
  async function scan(visit: VisitPair): Promise<void> {
    await sheet.scan((row) => {
      if (isSkipped?.in(row, filter!.index)) return sheet.leaveOut(skip!.what);
      if (row.line === totalLine) return sheet.leaveOut("rows of totals or averages");
      let itemAt = names.of(row);
      if (items !== names && itemAt !== NO_ID) {
        const name = itemAt;
        nameOf[itemAt = items.of(row)] = name;
      }
      visit(row, itemAt === NO_ID ? NO_ID : students.of(row), itemAt, 0);
    });
    // Only a name that two units share needs its unit, so most ids match a stored model's.
    const uses = new Uint32Array(names.list.length);
    for (const name of nameOf) uses[name]++;
    if (keepsQuiz) return;
    nameOf.forEach((name, at) => uses[name] === 1 && (items.list[at] = names.list[name]));
  }
  return { students, items, scan };
}

/** Students run down the table and items across it, or the reverse if it is transposed. */
function widePairs(sheet: Sheet): PairWalk {
  const ids = sheet.all("student");
  const [students, items] = [new Ids(sheet, "student", ids), new Ids(sheet, "item", ids)];
  const transposed = sheet.layout === "transposed";
  const [rows, columns] = transposed ? [items, students] : [students, items];
  const positions = sheet.items.map(({ id, idColumn }) => idColumn ? NO_ID : columns.add(id));
  const scan = (visit: VisitPair): Promise<void> =>
    sheet.scan((row) => {
      const other = sheet.otherRow((column) => row.text(column), row.line);
      if (other !== undefined) return sheet.leaveOut(`rows of ${other}`);
      const down = ids.length > 0 ? rows.of(row) : rows.add(String(rows.list.length + 1));
      if (down === NO_ID) return leaveOutNameless(sheet, row, "id");
      sheet.items.forEach(({ id, idColumn }, across) => {
        const at = idColumn
          ? columns.add(copyOf(row.text(idColumn.index)) || id)
          : positions[across];
        visit(row, transposed ? at : down, transposed ? down : at, across);
      });
    }, true);
  return { students, items, scan };
}
