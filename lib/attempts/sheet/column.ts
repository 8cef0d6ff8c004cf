import { keyOf, looksLikeItem } from "../../tables/headings.ts";
import { quoted } from "../../text/wording.ts";
import { isMissing, isOutcome, parseMark, parseNumber } from "../cells/marks.ts";
import { parseTime } from "../cells/times.ts";
import type { ColumnUse, Reason } from "../reading.ts";

/** A column of a table, with what its first rows hold. */
export class Column {
  readonly key: string;
  /** The students' cells, without the missing ones. */
  values: readonly string[] = [];
  use: ColumnUse = "unused";
  why?: Reason;
  #holdsDates?: boolean;
  readonly #counts = new Map<string, number>();

  /** `cells` has one for each sampled row. `missing` are the user's codes for no answer. */
  constructor(
    readonly index: number,
    readonly heading: string,
    readonly cells: readonly string[],
    private readonly missing: readonly string[],
  ) {
    this.key = keyOf(heading);
    this.judgeBy(cells);
  }

  /** Takes the column's values from these of its cells alone. */
  judgeBy(cells: readonly string[]): void {
    const counts = this.#counts;
    counts.clear();
    this.#holdsDates = undefined;
    for (const cell of cells) counts.set(cell, (counts.get(cell) ?? 0) + 1);
    for (const cell of counts.keys()) {
      if (isMissing(cell) || this.missing.includes(cell)) counts.delete(cell);
    }
    this.values = cells.filter((cell) => counts.has(cell));
  }

  /** What messages call the column. */
  get label(): string {
    return `column ${this.heading === "" ? this.index + 1 : quoted(this.heading)}`;
  }

  get distinct(): string[] {
    return [...this.#counts.keys()];
  }

  /** Whether all the values are plainly right or wrong. */
  get holdsOutcomes(): boolean {
    return this.share(isOutcome) === 1;
  }

  /** Whether most of the values are marks of some kind. */
  get holdsMarks(): boolean {
    return this.share(parseMark) > 0.5;
  }

  get holdsDates(): boolean {
    const isDate = (cell: string): boolean => !isNaN(parseTime(cell) || parseTime(cell, false));
    return this.#holdsDates ??=
      this.share((cell) => isNaN(parseNumber(cell)) && isDate(cell)) > 0.5;
  }

  /** Whether the values are 0, 1, 2… or 1, 2, 3… */
  get countsRows(): boolean {
    return [0, 1].some((start) => this.values.every((value, at) => Number(value) === start + at)) &&
      this.values.length > 0;
  }

  /** The share of the values that pass a test, or 0 if there are none. */
  share(test: (value: string) => unknown): number {
    let passed = 0;
    for (const [value, count] of this.#counts) if (test(value)) passed += count;
    return passed / Math.max(1, this.values.length);
  }
}

/** The columns of one answer. A long table has one such group, and a wide one a group an item. */
export interface AnswerColumns {
  /** The mark, or the choice if there is only a key to mark it by. */
  readonly column: Column;
  /** Full marks, where the file gives them once for the item. */
  readonly outOf?: number;
  readonly maximum?: Column;
  /** A teacher's mark, which stands in place of the machine's. */
  readonly override?: Column;
  /** What the student chose, where `column` holds its mark. */
  readonly choice?: Column;
  readonly key?: Column;
}

export interface WideItem extends AnswerColumns {
  readonly id: string;
  /** The question's text, where the id is another. */
  readonly wording?: string;
  /** Names the question that a row had in this place, where that differs from row to row. */
  readonly idColumn?: Column;
}

export const SLASHED_MARKS = /^(.{1,40}?)\s*\/\s*(\d+(?:[.,]\d+)?)$/;
const BRACKETED_MARKS =
  /^(.{1,200}?)\s*[([（]\s*(?:(?:\/|max\.?|out of)\s*([\d.,]+)|([\d.,]+)\s*(?:marks?|points?|pts?))\s*[)\]）]$/i;

/** An item whose heading may give its full marks, as in `Q. 1 /1.67` or `Q2 (3 marks)`. */
export function itemFromHeading(column: Column): WideItem {
  const [, name, most, marks] = BRACKETED_MARKS.exec(column.heading) ?? [];
  if (name) return { id: name, column, outOf: parseNumber(most ?? marks) };
  const [, id = "", outOf = ""] = SLASHED_MARKS.exec(column.heading) ?? [];
  const [hasDecimals, hasSpace] = [/[.,]\d\d/.test(outOf), /\s\//.test(column.heading)];
  // A question's own text can end in a fraction, as "Simplify 4/8" does.
  const isNumbered = /^\P{N}*\d+(\.\d+)*\P{N}{0,6}$/u.test(id) && /\p{L}/u.test(id) &&
    (hasDecimals || (hasSpace && (id.length < 6 || looksLikeItem(id))));
  const isLettered = /^\p{L}\.? \S/u.test(id) && hasSpace && hasDecimals;
  return isNumbered || isLettered
    ? { id, column, outOf: parseNumber(outOf) }
    : { id: column.heading, column };
}

/** The id that these columns give a sampled row. */
export function idAt(columns: readonly Column[], row: number): string {
  return columns.map(({ cells }) => cells[row]).join(" ").trim();
}

/** Whether the sampled rows with one id agree in a column. A row with no id stands alone. */
export function isOneEach({ cells }: Column, ids: readonly Column[]): boolean {
  const values = new Map<string, string>();
  return cells.every((cell, row) => {
    const id = idAt(ids, row) || String(row);
    if (cell !== "" && !values.has(id)) values.set(id, cell);
    return cell === "" || values.get(id) === cell;
  });
}
