import { copyOf } from "../../tables/cell-cache.ts";
import { type Row, tidy } from "../../tables/row.ts";
import { isMissing, parseNumber } from "../cells/marks.ts";
import { parseTime, splitTime } from "../cells/times.ts";
import type { Column } from "../sheet/column.ts";
import type { Sheet } from "../sheet/sheet.ts";
import { type Fault, MISFIT, type Place, readDays, type WrittenDay } from "./date-order.ts";
import { GrowingArray } from "./growing-array.ts";

const DAY = 86_400;
/** A spreadsheet counts days from 1900. These years began on these days. */
const SPREADSHEET_DAYS = { 1970: 25_569, 2000: 36_526, 2050: 54_789 };
/** Times before 1973 count from something other than 1970, such as the start of a course. */
export const FIRST_CALENDAR_TIME = 1e8;
const EXACT_DIGITS = 15;
const MOST_DAYS = 100_000;
/** A date is a slip if it lies this far from most: in seconds, and as a multiple of their range. */
const FAR = { seconds: 5 * 365 * DAY, ranges: 10 };

export interface Times {
  /** For each answer, a number that rises with time, or NaN for a blank. */
  readonly values: Float64Array;
  /** The same, if the dates' fields come in another order that fits as well. */
  readonly rival?: Float64Array;
  /** Why the values cannot be trusted. */
  readonly fault?: Fault;
}

/** Collects a column of numbers or of dates. If it `isTime`, its values end as seconds. */
export class TimeColumn {
  readonly #numbers = new GrowingArray(Float64Array);
  /** For dates: each answer's day, by position. `#numbers` then has the seconds into it. */
  readonly #dayOf = new GrowingArray(Uint32Array);
  readonly #days = new Map<string, WrittenDay & { at: number }>();
  readonly #clock?: Column;
  readonly #unit: Unit;
  #holdsDates?: boolean;
  #number = NaN;
  #day = 0;
  #misfit?: Place;
  #lowest = { value: Infinity, text: "", line: 0 };
  #highest = { value: -Infinity, text: "", line: 0 };

  constructor(
    private readonly sheet: Sheet,
    readonly column: Column,
    private readonly isTime: boolean,
  ) {
    if (isTime) this.#clock = sheet.one("clock");
    this.#unit = isTime ? unitOf(column, sheet.platform?.milliseconds) : SECONDS;
    if (column.values.length === 0) return;
    const isDate = (cell: string): boolean => /^(19|20)/.test(cell) && !isNaN(parseTime(cell));
    this.#holdsDates = column.share((cell) => isNaN(parseNumber(cell))) > 0.5 ||
      (isTime && column.share(isDate) > 0.5);
  }

  read(row: Row): void {
    const { line } = row;
    const cell = row.cell(this.column.index);
    const number = this.#holdsDates ? NaN : wholeNumber(cell);
    if (number >= 0) return this.#takeNumber(number, cell, row);
    const text = tidy(cell);
    this.#number = NaN;
    if (!/\d/.test(text) && isMissing(text)) return;
    if (!(this.#holdsDates ??= isNaN(parseNumber(text)))) {
      return this.#takeNumber(parseNumber(text), text, row);
    }
    const [day, seconds] = splitTime(text);
    if (!this.#days.has(day)) {
      if (this.#days.size === MOST_DAYS) return void (this.#misfit ??= { text, line });
      const [own, at] = [copyOf(day), this.#days.size];
      this.#days.set(own, { day: own, text: copyOf(text), line, rows: 0, at });
    }
    const written = this.#days.get(day)!;
    written.rows++;
    this.#day = written.at;
    this.#number = seconds + this.#timeOfDay(row);
    if (isNaN(seconds)) this.#misfit ??= { text, line };
  }

  push(): void {
    this.#numbers.push(this.#number);
    if (this.#holdsDates !== false) this.#dayOf.push(this.#day);
  }

  finish(): Times {
    const [values, dayOf] = [this.#numbers.finish(), this.#dayOf.finish()];
    const days = [...this.#days.values()];
    const { starts, rival: others, fault } = readDays(days, this.sheet.options.dates);
    const rival = others && values.map((seconds, at) => seconds + others[dayOf[at]]);
    if (this.#holdsDates) {
      for (let at = 0; at < values.length; at++) values[at] += starts[dayOf[at]];
    }
    const ends = this.#holdsDates
      ? days.map((day, at) => ({ ...day, value: starts[at] }))
      : [this.#lowest, this.#highest];
    const misfit = this.#misfit && { ...this.#misfit, cause: MISFIT };
    const certain = misfit ??
      (this.isTime && (!fault || rival) ? farDate(values, ends) : undefined);
    return certain ? { values, fault: certain } : { values, rival, fault };
  }

  #takeNumber(number: number, text: string, row: Row): void {
    const { line } = row;
    const { origin, scale, divisor } = this.#unit;
    const value = this.#number = (number - origin) * scale / divisor + this.#timeOfDay(row);
    this.#holdsDates = false;
    if (isNaN(number)) this.#misfit ??= { text, line };
    if (value < this.#lowest.value) this.#lowest = { value, text, line };
    if (value > this.#highest.value) this.#highest = { value, text, line };
  }

  #timeOfDay(row: Row): number {
    const text = this.#clock && row.text(this.#clock.index);
    if (!text || isMissing(text)) return 0;
    const [rest, seconds] = splitTime(text);
    if (rest === "" && !isNaN(seconds)) return seconds;
    this.#misfit ??= { text, line: row.line };
    return 0;
  }
}

/** The first of these cells that is far from most of the values, unless those are elapsed times. */
function farDate(values: Float64Array, cells: (Place & { value: number })[]): Fault | undefined {
  const stride = Math.ceil(values.length / 10_000);
  const some = Float64Array.from({ length: values.length / stride }, (_, at) => values[at * stride])
    .filter((value) => !isNaN(value)).sort();
  const margin = Math.min(Math.ceil(some.length / 10), (some.length - 1) >> 1);
  const [low, high] = [some[margin], some[some.length - 1 - margin]];
  if (!(low >= Math.max(FIRST_CALENDAR_TIME, high / 2))) return undefined;
  const reach = Math.max(FAR.seconds, FAR.ranges * (high - low));
  const far = cells.find(({ value }) => value < low - reach || value > high + reach);
  return far && { ...far, cause: "is years away from the other dates. Correct it, or empty it." };
}

/** Whole numbers are the usual case, and `Number` is several times slower at them. */
function wholeNumber(cell: string): number {
  let value = cell === "" || cell.length > EXACT_DIGITS ? NaN : 0;
  for (let at = 0; at < cell.length && value >= 0; at++) {
    const digit = cell.charCodeAt(at) - 48;
    value = digit >= 0 && digit <= 9 ? value * 10 + digit : NaN;
  }
  return value;
}

/** Seconds are `(number - origin) * scale / divisor`. */
interface Unit {
  readonly origin: number;
  readonly scale: number;
  readonly divisor: number;
}

const SECONDS: Unit = { origin: 0, scale: 1, divisor: 1 };

/** The unit that the size of the numbers or the heading shows. */
function unitOf(column: Column, areMs = false): Unit {
  const numbers = Float64Array.from(column.values, parseNumber).sort();
  const typical = numbers[numbers.length >> 1];
  if (typical >= 1e11 || areMs || column.key.endsWith("ms")) {
    return { ...SECONDS, divisor: typical >= 1e17 ? 1e9 : typical >= 1e14 ? 1e6 : 1e3 };
  }
  const recent = numbers.filter((day) =>
    day > SPREADSHEET_DAYS[2000] && day < SPREADSHEET_DAYS[2050]
  );
  const areDays = column.key.includes("date")
    ? typical < 1e5
    : recent.length > 0.9 * numbers.length;
  return areDays ? { origin: SPREADSHEET_DAYS[1970], scale: DAY, divisor: 1 } : SECONDS;
}
