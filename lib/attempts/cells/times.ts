import { parseISO } from "date-fns/parseISO";
import { keyOf } from "../../tables/headings.ts";

export const DATE_ORDERS = ["day-first", "month-first", "year-first"] as const;

export type DateOrder = typeof DATE_ORDERS[number];

/** The languages whose names for the months are understood. */
const LANGUAGES =
  "en de fr es pt it nl ca eu gl sv da nb fi pl cs sk sl hr hu ro bg ru uk el tr id he ar";
const CLOCK =
  /T?(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*(?:([ap])\.? ?m\b\.?)?\s*(?:Z|(?:GMT|UTC)?([+−-])(\d\d?):?(\d\d)?(?![\d/-]))?/i;
/** `20250303`, `20250303090000` and `20250303T090000Z`. */
const UNBROKEN = /^(\d{8})(?:[T _]?(\d\d)(\d\d)(?:(\d\d)\.?(\d*))?(Z|[+-][\d:]+)?|\.0)?$/;
const LONGEST_TIME = 80;

let months: Map<string, number> | undefined;

/** A date, with or without a time of day, as seconds from 1970. Anything else is NaN. */
export function parseTime(text: string, dayFirst = true): number {
  const [day, clock] = splitTime(text);
  return clock + parseDay(day, isYearFirst(day) ? "year-first" : DATE_ORDERS[Number(!dayFirst)]);
}

/** The text of the day, and the seconds into it. A log has few days, so each is parsed once. */
export function splitTime(text: string): [day: string, seconds: number] {
  if (text.length > LONGEST_TIME) return [text, NaN];
  const clock = CLOCK.exec(text);
  if (!clock) {
    const [, day = text, hours, minutes, seconds = "00", part = "", zone = ""] =
      UNBROKEN.exec(text) ?? [];
    return hours ? splitTime(`${day}T${hours}:${minutes}:${seconds}.${part}0${zone}`) : [day, 0];
  }
  const [all, hours, minutes, seconds = "0", half, sign, zoneHours, zoneMinutes = "0"] = clock;
  const hour = half ? Number(hours) % 12 + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const ahead = sign ? (sign === "+" ? 1 : -1) * (60 * Number(zoneHours) + Number(zoneMinutes)) : 0;
  const second = Number(seconds) || Number(seconds.replace(",", "."));
  const isValid = Number(hours) <= 24 && Number(minutes) < 60 && second < 61;
  // Some systems write the year, or the whole date, after the clock.
  const day = text.slice(0, clock.index) +
    text.slice(clock.index + all.length).replace(/^./, " $&");
  return [day, isValid ? 3600 * hour + 60 * (Number(minutes) - ahead) + second : NaN];
}

export function isYearFirst(day: string): boolean {
  return /^\D*\d{4}/.test(day);
}

/** The start of a day whose numbers come in this order. A month's name fits any order. */
export function parseDay(text: string, order: DateOrder): number {
  const numbers = text.replace(/^(\d{4})(\d\d)(\d\d)\s*$/, "$1-$2-$3").match(/\d+/g) ?? [];
  const [a = "", b, c] = numbers;
  if (numbers.length === 2) {
    // A weekday comes before the month, and may be spelt like one.
    const month = (text.match(/[\p{L}\p{M}]{3,}/gu) ?? []).map(monthOf).findLast(Boolean);
    return a.length > 2 ? startOf(a, String(month), b) : startOf(b, String(month), a);
  }
  // With dots, the month never comes first.
  if (numbers.length !== 3 || (order === "month-first" && /\d\.\s?\d/.test(text))) return NaN;
  return order === "year-first"
    ? startOf(a, b, c)
    : order === "day-first"
    ? startOf(c, b, a)
    : startOf(c, a, b);
}

function startOf(year: string, month: string, day: string): number {
  const fields = [
    year.length === 2 ? `20${year}` : year,
    month.padStart(2, "0"),
    day.padStart(2, "0"),
  ];
  const date = fields.join("-");
  return /^\d{4}-\d\d-\d\d$/.test(date) ? Number(parseISO(`${date}T00:00Z`)) / 1000 : NaN;
}

function monthOf(word: string): number | undefined {
  months ??= monthNames();
  return months.get(keyOf(word));
}

function monthNames(): Map<string, number> {
  const names = new Map<string, number>();
  const styles = [{ month: "short" }, { month: "long" }, {
    month: "long",
    day: "numeric",
  }] as const;
  // Earlier languages overwrite later ones.
  for (const language of LANGUAGES.split(" ").reverse()) {
    for (const style of styles) {
      const format = new Intl.DateTimeFormat(language, style);
      for (let month = 1; month <= 12; month++) {
        const parts = format.formatToParts(Date.UTC(2025, month - 1, 15));
        names.set(keyOf(parts.find(({ type }) => type === "month")?.value ?? ""), month);
      }
    }
  }
  return names;
}
