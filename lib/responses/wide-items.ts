import type { Column } from "./column.ts";
import { describesStudent, familyOf, keyOf, looksLikeItem } from "./headings.ts";
import { isOutcome, isShare, parseMark, parseNumber } from "./marks.ts";
import type { Sheet } from "./sheet.ts";
import { itemFromHeading, type WideItem } from "./wide-platforms.ts";
import { listed } from "./wording.ts";

/** Tells a plain wide table's items from its names, groups and totals. */
export function findItems(sheet: Sheet, free: readonly Column[], hasKey: boolean): WideItem[] {
  const isNamed = (column: Column): boolean => column.heading !== "" || !sheet.header.present;
  const candidates = free.filter((column) => isNamed(column) && !describesStudent(column.heading))
    .map(itemFromHeading);
  const family = mainFamily(candidates.map(({ id }) => id));
  const isKin = ({ id }: WideItem): boolean =>
    !sheet.header.present || looksLikeItem(id) || (family !== undefined && familyOf(id) === family);
  const kin = candidates.filter(isKin);
  const kinLead = kin.length >= 2 && kin.length > candidates.length / 2;
  const plain = candidates.map(({ column }) => column).filter((one) => one.share(isOutcome) === 1);
  const inDigits = plain.filter(holdsNumbers).length;

  function isItem(item: WideItem): boolean {
    const { column } = item;
    if (item.outOf !== undefined || isKin(item)) return true;
    if (hasKey) return !kinLead;
    if (column.values.length === 0) return !sheet.table.complete && !kinLead;
    if (column.share(isOutcome) === 1) {
      // A yes/no column beside items of 1 and 0 is more likely to be about the student.
      return holdsNumbers(column) || inDigits < Math.max(2, (2 / 3) * plain.length);
    }
    if (kinLead || isTotalOf(column, plain)) return false;
    return column.share(sheet.options.outOf ? (cell) => !!parseMark(cell) : isShare) >= 0.5;
  }

  const items = candidates.filter(isItem);
  const taken = new Set(items.map(({ column }) => column));
  const doubtful = free.filter((column) =>
    !taken.has(column) && column.values.length > 0 && !isTotalOf(column, plain) &&
    (!describesStudent(column.heading) ||
      (column.share(isOutcome) === 1 && column.distinct.length > 1))
  );
  const strangers = kinLead ? items.filter((item) => !isKin(item)) : [];
  if (doubtful.length > 0) {
    const headings = listed(doubtful.map(({ heading, index }) => heading || index + 1));
    sheet.warnings.push(
      `Not taken as items: ${headings}. To change that, list them all with --items.`,
    );
  }
  if (strangers.length > 0) {
    const headings = listed(strangers.map(({ id }) => id));
    sheet.warnings.push(
      `Taken as items, though named unlike the rest: ${headings}. --ignore drops them.`,
    );
  }
  return items;
}

/** The items that a key names. */
export function keyedItems(free: readonly Column[], ids: readonly string[]): WideItem[] {
  const keys = new Set(ids.map(keyOf));
  return free.filter(({ key }) => keys.has(key)).map((column) => ({ id: column.heading, column }));
}

function holdsNumbers(column: Column): boolean {
  return column.share((cell) => !Number.isNaN(parseNumber(cell))) === 1;
}

/** The pattern, such as `e#`, that most headings follow. */
function mainFamily(headings: readonly string[]): string | undefined {
  const sizes = new Map<string | undefined, number>();
  for (const family of headings.map(familyOf)) sizes.set(family, (sizes.get(family) ?? 0) + 1);
  return [...sizes].find(([, size]) => size >= 2 && size > headings.length / 2)?.[0];
}

/** Whether a column is the sum or the mean of others. */
function isTotalOf(total: Column, parts: readonly Column[]): boolean {
  if (parts.length < 2 || parts.includes(total)) return false;
  const rows = total.cells.slice(0, 20).map((cell, row) => {
    const marks = parts.flatMap(({ cells }) => parseMark(cells[row])?.earned ?? []);
    const sum = marks.reduce((sum, mark) => sum + mark, 0);
    return [sum, sum / parts.length, sum / marks.length]
      .some((value) => Math.abs(value - parseNumber(cell)) < 0.006);
  });
  return rows.filter(Boolean).length >= 0.8 * rows.length;
}
