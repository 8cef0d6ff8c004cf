import type { Row } from "../../tables/row.ts";
import { say, setting, type Text } from "../../text/message.ts";
import { counted } from "../../text/wording.ts";
import { isMissing, parseNumber } from "../cells/marks.ts";
import { mayPutMonthFirst, parseTime } from "../cells/times.ts";
import type { Column } from "../sheet/column.ts";
import { GrowingArray } from "./growing-array.ts";

const DAY = 86_400;
/** A spreadsheet counts days from 1900. These years began on these days. */
const SPREADSHEET_DAYS = { 1970: 25_569, 2000: 36_526, 2050: 54_789 };
const EXACT_DIGITS = 15;

interface Place {
  readonly line: number;
  readonly text: string;
}

/** One way of reading a column's dates. */
interface Spelling {
  readonly dayFirst: boolean;
  readonly values: GrowingArray<Float64Array>;
  latest: number;
  failures: number;
  firstFailure?: Place;
}

/** A column of numbers or dates. Dates such as 03/04/2025 are read both ways until the file tells. */
export class Stamps {
  readonly column: Column;
  /** Why the values cannot be trusted as times, once `finish` has been called. */
  doubt?: Place & { readonly cause: Text; readonly inShort: string };
  readonly #spellings: Spelling[];
  #gap?: number;
  #ambiguous?: Place;

  constructor(column: Column, dates?: "day-first" | "month-first") {
    this.column = column;
    const unsure = column.values.some(mayPutMonthFirst) ? [true, false] : [true];
    this.#spellings = (dates ? [dates === "day-first"] : unsure).map((dayFirst) => (
      { dayFirst, values: new GrowingArray(Float64Array), latest: NaN, failures: 0 }
    ));
  }

  read({ cells, line }: Row): void {
    const cell = cells[this.column.index] ?? "";
    const number = quickNumber(cell);
    for (const one of this.#spellings) {
      one.latest = Number.isNaN(number) ? parseTime(cell.trim(), one.dayFirst) : number;
      if (!Number.isNaN(one.latest) || isMissing(cell.trim())) continue;
      if (one.failures++ === 0) one.firstFailure = { line, text: cell.trim() };
    }
    if (this.#spellings.length === 1 || this.#ambiguous) return;
    // Two readings that differ by a constant give the same order and the same gaps.
    const gap = this.#spellings[0].latest - this.#spellings[1].latest;
    if (!Number.isNaN(gap) && gap !== (this.#gap ??= gap)) this.#ambiguous = { line, text: cell };
  }

  push(): void {
    for (const one of this.#spellings) one.values.push(one.latest);
  }

  /** An answer with no readable value stays beside its student's one before. */
  finish(student: Uint32Array, students: number): Float64Array {
    const [best, other] = this.#spellings.toSorted((a, b) => a.failures - b.failures);
    if (best.firstFailure) {
      const inShort = `by their place in the file in ${counted(best.failures, "unreadable case")}`;
      const cause = "is not a date or a number like the others in its column.";
      this.doubt = { ...best.firstFailure, cause, inShort };
    } else if (this.#ambiguous && other.failures === 0) {
      const cause =
        say`may put the day or the month first, and no date in the file tells which. Say which with ${
          setting("dates", "day-first")
        } or ${setting("dates", "month-first")}.`;
      this.doubt = { ...this.#ambiguous, cause, inShort: "taking dates to put the day first" };
    }
    const values = best.values.finish();
    if (!values.includes(NaN)) return values;
    const latest = new Float64Array(students);
    for (let at = values.length - 1; at >= 0; at--) {
      latest[student[at]] = values[at] || latest[student[at]];
    }
    return values.map((value, at) =>
      Number.isNaN(value) ? latest[student[at]] : latest[student[at]] = value
    );
  }
}

/** Whole numbers are the usual case, and `Number` is several times slower at them. */
function quickNumber(cell: string): number {
  let value = cell === "" || cell.length > EXACT_DIGITS ? NaN : 0;
  for (let at = 0; at < cell.length && value >= 0; at++) {
    const digit = cell.charCodeAt(at) - 48;
    value = digit >= 0 && digit <= 9 ? value * 10 + digit : NaN;
  }
  return value >= 0 ? value : parseNumber(cell);
}

/** Converts, in place, from the unit that the size of the numbers or the heading shows. */
export function inSeconds(
  values: Float64Array,
  { key, values: cells }: Column,
  areMs = false,
): Float64Array {
  const typical = parseNumber(cells[cells.length >> 1] ?? "");
  const isDate = key.includes("date");
  const isRecentDay = (cell: string): boolean =>
    parseNumber(cell) > SPREADSHEET_DAYS[2000] && parseNumber(cell) < SPREADSHEET_DAYS[2050];
  let convert: (value: number) => number;
  if (Number.isNaN(typical)) return values;
  if (typical >= 1e11) {
    convert = (value) => value / (typical >= 1e17 ? 1e9 : typical >= 1e14 ? 1e6 : 1e3);
  } else if (areMs || key.endsWith("ms")) convert = (value) => value / 1e3;
  else if (isDate && /^(19|20)\d{6}$/.test(String(typical))) {
    convert = (date) => Date.UTC(date / 1e4, Math.floor(date / 100) % 100 - 1, date % 100) / 1e3;
  } else if (isDate ? typical < 1e5 : cells.every(isRecentDay)) {
    convert = (days) => (days - SPREADSHEET_DAYS[1970]) * DAY;
  } else return values;
  for (let at = 0; at < values.length; at++) values[at] = convert(values[at]);
  return values;
}
