import { HEADINGS } from "../../tables/headings.ts";
import { parseNumber } from "../cells/marks.ts";
import { splitTime } from "../cells/times.ts";
import { type Column, idAt } from "../sheet/column.ts";
import type { Sheet } from "../sheet/sheet.ts";
import type { ColumnRules } from "./rule.ts";
import { BY_HEADING } from "./students.ts";

/** Any smaller number of seconds could be how long an answer took. */
const LEAST_EPOCH = 1e9;
const HOUR = 3600;

/** The columns that put a student's attempts in order, and time them. One may do both. */
export const ORDER_RULES: ColumnRules = {
  "named order": [
    "order",
    BY_HEADING,
    (sheet) => sheet.allNamed(HEADINGS.order).find((one) => isOrdered(sheet, one)),
  ],
  "named time": [
    "time",
    BY_HEADING,
    (sheet) =>
      !orderIsTime(sheet) && sheet.allNamed(HEADINGS.time).find((one) => isTime(sheet, one)),
  ],
  "order of times": ["order", "it has the times", (sheet) => sheet.one("time")],
  "time of day": ["clock", "joined to the dates", timeOfDay],
};

export function timeColumn(sheet: Sheet): Column | undefined {
  return sheet.one("time") ?? (orderIsTime(sheet) ? sheet.one("order") : undefined);
}

/** Whether the order column counts tries at one item, and so cannot order different items. */
export function countsTries(sheet: Sheet): boolean {
  const order = sheet.one("order");
  return !!order && HEADINGS.tries.includes(order.key) &&
    sheet.recurs([...sheet.all("student"), order]);
}

/** A column of times of day beside one of days. Durations are written alike, but are short. */
function timeOfDay(sheet: Sheet): Column | undefined {
  const days = timeColumn(sheet);
  if (!days || days.share((cell) => /\d:\d\d|^\d{9,}|\dT\d/.test(cell)) > 0.5) return undefined;
  const isClock = (cell: string): boolean => {
    const [rest, seconds] = splitTime(cell);
    return rest === "" && seconds >= (/:\d\d:|m/i.test(cell) ? HOUR : 5 * HOUR);
  };
  return sheet.free.find((one) =>
    !/taken|spent|duration|elapsed|response|late|end|finish/.test(one.key) &&
    one.share(isClock) > 0.5
  );
}

function orderIsTime(sheet: Sheet): boolean {
  const order = sheet.one("order");
  return !!order && (order.holdsDates || HEADINGS.time.includes(order.key) && isTime(sheet, order));
}

/** Times that cannot be read must be refused, not passed over, where they matter. */
function isTime(sheet: Sheet, column: Column): boolean {
  return isOrdered(sheet, column) || (!!sheet.options.overTime && isMeantAsTime(sheet, column));
}

function isMeantAsTime({ table }: Sheet, { key, values }: Column): boolean {
  return /stamp|date/.test(key) && (values.length > 0 || !table.complete);
}

/** Whether a reading over time might find times in a column that this one passed over. */
export function passesOverTimes(sheet: Sheet): boolean {
  return sheet.columns.some((one) =>
    HEADINGS.time.includes(one.key) && isMeantAsTime(sheet, one) && !isOrdered(sheet, one)
  );
}

function isOrdered(sheet: Sheet, column: Column): boolean {
  if (column.key !== "time" || column.share((cell) => parseNumber(cell) < LEAST_EPOCH) === 0) {
    return column.holdsDates || column.share((cell) => !isNaN(parseNumber(cell))) > 0.5;
  }
  // Small numbers under "time" are durations, unless they rise within a student.
  const latest = new Map<string, number>();
  const steps = column.cells.flatMap((cell, row) => {
    const [id, value] = [idAt(sheet.all("student"), row), parseNumber(cell)];
    const step = value - (latest.get(id) ?? NaN);
    if (!isNaN(value)) latest.set(id, value);
    return isNaN(step) ? [] : step;
  });
  return steps.some((step) => step > 0) &&
    steps.filter((step) => step < 0).length <= 0.05 * steps.length;
}
