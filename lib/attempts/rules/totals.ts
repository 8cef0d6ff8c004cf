import { sum } from "../../statistics/moments.ts";
import { isGrandTotal } from "../../tables/headings.ts";
import { parseMark } from "../cells/marks.ts";
import type { Column } from "../sheet/column.ts";
import type { Sheet } from "../sheet/sheet.ts";

/** How many rows are added up, to see whether columns make a total. */
const ROWS_TO_ADD = 40;
const MOST_STEPS = 2000;

/** The unused columns that hold each student's total. */
export function totalColumns({ free }: Sheet): Column[] {
  return free.filter((one) =>
    isGrandTotal(one.heading) && one.share((cell) => /\d/.test(cell) && parseMark(cell)) > 0.5
  );
}

/**
 * The share of `totals` that are their `sums`: as they stand, as a share of the `possible` marks,
 * or, with `anyScale`, as a grade out of something else.
 */
export function agreement(
  totals: readonly string[],
  sums: readonly number[],
  possible: number,
  anyScale = false,
): number {
  const rows = totals.flatMap((total, at) => {
    const [mark, decimals] = [parseMark(total), /[.,](\d+)/.exec(total)?.[1].length ?? 0];
    return mark ? [{ ...mark, sum: sums[at], rounding: 0.51 * 10 ** -Math.min(decimals, 2) }] : [];
  });
  if (rows.length === 0) return NaN;
  const best = rows.reduce((one, other) => other.sum > one.sum ? other : one);
  const varies = rows.some(({ earned }) => earned !== best.earned);
  const scales = best.outOf
    ? [best.outOf / possible, ...anyScale || best.outOf === 100 ? [] : [1]]
    : [1, 100 / possible, ...best.earned <= 1 ? [1 / possible] : []];
  if (anyScale && varies && !best.outOf) scales.push(best.earned / best.sum);
  const agreeing = scales.map((scale) =>
    rows.filter(({ earned, sum, rounding }) =>
      // Marks are rounded too, and a count is not.
      Math.abs(earned - scale * sum) <=
        Math.min(rounding, 0.4 * scale) + 0.01 * scale * Math.sqrt(sum)
    ).length
  );
  return Math.max(...agreeing) / rows.length;
}

/** Whether the marks in these columns add up to one of the file's totals, if it has any. */
export function addsUp(sheet: Sheet, columns: readonly Column[]): boolean {
  const rows = sheet.rows.slice(0, ROWS_TO_ADD);
  const marks = columns.map((column) => marksOf(sheet, column));
  const sums = rows.map((_, at) => sum(marks.map((column) => column[at])));
  const possible = sum(marks.map((column) => Math.max(1, ...column)));
  return totalColumns(sheet).some((total) =>
    !columns.includes(total) &&
    agreement(rows.map((row) => total.cells[row]), sums, possible) >= 0.95
  );
}

/** Whether some two or more of these columns add up to `total` in every row. */
export function isSubtotal(sheet: Sheet, total: Column, columns: readonly Column[]): boolean {
  let steps = 0;
  function search(left: readonly number[], from: number, used: number): boolean {
    if (left.every((mark) => mark < 0.02)) return used > 1;
    for (let at = from; at < columns.length && steps++ < MOST_STEPS; at++) {
      const part = marksOf(sheet, columns[at]);
      const rest = left.map((mark, row) => mark - part[row]);
      if (!part.some(Boolean) || rest.some((mark) => mark < -0.02)) continue;
      if (search(rest, at + 1, used + 1)) return true;
    }
    return false;
  }
  return sheet.rows.length >= 4 && search(marksOf(sheet, total), 0, 0);
}

const knownMarks = new WeakMap<Column, number[]>();

/** A column's marks in the first rows, with 0 for a blank. */
function marksOf({ rows }: Sheet, column: Column): number[] {
  const marks = knownMarks.get(column) ??
    rows.slice(0, ROWS_TO_ADD).map((row) => parseMark(column.cells[row])?.earned ?? 0);
  knownMarks.set(column, marks);
  return marks;
}
