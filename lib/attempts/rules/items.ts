// Which of a wide table's columns are items.
import { describesStudent, keyOf, looksLikeItem, mayBeTotal } from "../../tables/headings.ts";
import { listed } from "../../text/wording.ts";
import { isMissing, isOutcome, parseMark, parseNumber } from "../cells/marks.ts";
import { type Column, itemFromHeading, type WideItem } from "../sheet/column.ts";
import type { Sheet } from "../sheet/sheet.ts";
import { rowsOf } from "./other-rows.ts";
import { plainItems, warnOfDoubtfulItems } from "./plain-items.ts";
import { findGroups, isMarkedBeside } from "./question-groups.ts";
import { askForItems } from "./questions.ts";
import { AS_SET, decide } from "./rule.ts";

export function findItems(sheet: Sheet): void {
  const { options: { key, items: isListed }, platform } = sheet;
  const [marksRow] = rowsOf(sheet, "full marks");
  const [keyRow] = key ? [] : rowsOf(sheet, "right choices");
  const withMaximum = (item: WideItem): WideItem => {
    const outOf = parseNumber(marksRow?.[item.column.index] ?? "");
    return outOf > 0 || (platform?.items && outOf === 0) ? { ...item, outOf } : item;
  };
  const free = sheet.columns.filter(({ use }) => use === "unused" || use === "answers");
  const groups = findGroups(sheet, platform?.items || sheet.one("key") ? [] : free);
  const [known, grouped, others] = [platform?.items ?? [], ...groups]
    .map((items) => items.map(withMaximum));
  const itemIn = (column: Column): WideItem =>
    [...known, ...grouped, ...others].find((one) => one.column === column) ??
      withMaximum(itemFromHeading(column));

  const [found, why] = decide<readonly WideItem[]>(sheet, {
    "key column": ["marked by the key's column", () => studentsBesideKey(sheet)],
    [AS_SET.rule]: [AS_SET.reason, () => isListed && sheet.all("answers").map(itemIn)],
    "platform": ["by the form of the heading", () => platform?.items && worthMarks(sheet, known)],
    "named in the key": [
      "named in the key",
      () => key && !Array.isArray(key) && keyed(sheet, free, key),
    ],
    "question groups": ["repeated for each question", () => withLoners(grouped, others)],
    "key row": ["under a row of keys", () => underKeyRow(sheet, others, keyRow)],
    "plain columns": ["", () => plainColumns(sheet, others)],
  });
  const items = sheet.items = withUniqueIds(sheet, found);
  const roles = { choice: "choice", key: "key", maximum: "out-of", idColumn: "item" } as const;
  for (const [part, role] of Object.entries(roles)) {
    const columns = items.flatMap((item) => item[part as keyof typeof roles] ?? []);
    sheet.assign(role, columns, { ...why, reason: "beside a question's marks" });
  }
  const answers = items.flatMap(({ column, override }) => override ? [column, override] : column);
  const reasons = answers.map((column) => why.reason ? why : column.why);
  sheet.assign("answers", answers);
  answers.forEach((column, at) => column.why = reasons[at]);
  if (holdsChoices(items, keyRow)) {
    sheet.key = items.map(({ column }) => keyRow[column.index] ?? "");
  }
}

function worthMarks(sheet: Sheet, items: readonly WideItem[]): WideItem[] {
  const marked = items.filter(({ outOf }) => outOf !== 0);
  if (marked.length > 0) return marked;
  throw sheet.error("no question is worth any marks. Give the questions marks, and export again.");
}

/** A key may also name its version, which then must be every student's. */
function keyed(sheet: Sheet, free: readonly Column[], key: object): WideItem[] {
  const keys = new Map(Object.entries(key).map(([id, right]) => [keyOf(id), keyOf(right)]));
  warnOfUnkeyed(sheet, free.filter(({ key }) => !keys.has(key)));
  return free.filter(({ key }) => keys.has(key)).flatMap((column) => {
    const isVersion = /^(test|key|exam)?(form|version|booklet|set)(no|id|code)?$/.test(column.key);
    if (!isVersion) return { id: column.heading, column };
    const others = column.distinct.filter((cell) => keyOf(cell) !== keys.get(column.key));
    if (others.length === 0) return [];
    const cause = `the key is for another version than ${listed(others)}.`;
    throw sheet.error(`${cause} Put each version's students in a file of their own.`, 0, column);
  });
}

/** Beside questions with several columns each, another may have only one. */
function withLoners(grouped: WideItem[], others: WideItem[]): WideItem[] | false {
  const loners = others.filter(({ id, column }) => looksLikeItem(id) && column.holdsOutcomes);
  return grouped.length > 0 &&
    [...grouped, ...loners].sort((a, b) => a.column.index - b.column.index);
}

/** A column of the same choices is an item too, whose key has been left empty. */
function underKeyRow(
  sheet: Sheet,
  others: WideItem[],
  key?: readonly string[],
): WideItem[] | false {
  const named = others.filter(({ column: { heading } }) =>
    heading !== "" && !describesStudent(heading) && !mayBeTotal(heading)
  );
  const keyed = named.filter(({ column }) => !isMissing(key?.[column.index] ?? ""));
  if (!holdsChoices(keyed, key)) return false;
  const options = new Set(keyed.flatMap(({ column }) => column.distinct.map(keyOf)));
  const isAmong = ({ index }: Column): boolean =>
    index > keyed[0].column.index && index < keyed.at(-1)!.column.index;
  const unkeyed = named.filter((item) =>
    !keyed.includes(item) && (looksLikeItem(item.id) || isAmong(item.column))
  );
  const gaps = unkeyed.filter(({ column }) =>
    column.share((cell) => options.has(keyOf(cell))) > 0.9
  );
  warnOfUnkeyed(sheet, unkeyed.filter((item) => !gaps.includes(item)).map(({ column }) => column));
  return named.filter((item) => keyed.includes(item) || gaps.includes(item));
}

function warnOfUnkeyed(sheet: Sheet, columns: readonly Column[]): void {
  const headings = columns.filter(({ heading, values }) =>
    values.length > 0 && looksLikeItem(heading)
  )
    .map(({ heading }) => heading);
  if (headings.length === 0) return;
  sheet.warn("no-key", `Left out ${listed(headings)}, which the key has no answer for.`);
}

export function hasKeyRow(sheet: Sheet): boolean {
  return sheet.layout === "wide" && holdsChoices(sheet.items, rowsOf(sheet, "right choices")[0]);
}

/** A row of right choices may stand over choices, or over the marks that it gave them. */
function holdsChoices(items: readonly WideItem[], key?: readonly string[]): boolean {
  if (key === undefined || items.length === 0) return false;
  const areMarks = items.every(({ column }) => isMarkedBeside(column, [key[column.index] ?? ""]));
  return !areMarks || items.every(({ column }) => isOutcome(key[column.index] ?? ""));
}

function plainColumns(sheet: Sheet, free: readonly WideItem[]): WideItem[] {
  const { key, outOf } = sheet.options;
  const verdicts = plainItems(sheet, free, key ? "choices" : outOf ? "marks" : "outcomes");
  for (const { item, why } of verdicts) item.column.why = why;
  const items = verdicts.flatMap(({ item, isItem }) => isItem ? item : []);
  askForItems(sheet, items, free);
  warnOfDoubtfulItems(sheet, verdicts);
  return items;
}

/** The students of a table with a row for each item and its key. Their ids may be in a second row. */
function studentsBesideKey(sheet: Sheet): WideItem[] | undefined {
  const key = sheet.one("key");
  if (!key) return undefined;
  const ids = rowsOf(sheet, "further headings").at(-1);
  const longest = Math.max(...key.values.map(({ length }) => length));
  const isChoice = (cell: string): boolean =>
    longest > 2 ||
    (parseMark(key.values[0] ?? "") ? parseNumber(cell) < 10 ** longest : cell.length <= longest);
  return (sheet.options.items ? sheet.all("answers") : sheet.free).flatMap((column) => {
    const id = ids ? ids[column.index] ?? "" : column.heading;
    const isNote = describesStudent(column.heading) ||
      /^(type|category|topic|skills?|text)$|question/.test(column.key);
    return id !== "" && !isNote && column.share(isChoice) > 0.5 ? [{ id, column, key }] : [];
  });
}

function withUniqueIds(sheet: Sheet, items: readonly WideItem[]): WideItem[] {
  const [taken, repeated] = [new Set<string>(), new Set<string>()];
  const unique = items.map((item, at) => {
    let id = item.id || String(at + 1);
    if (taken.has(id)) repeated.add(id);
    while (taken.has(id)) id = `${id} (column ${item.column.index + 1})`;
    taken.add(id);
    return { ...item, id };
  });
  if (repeated.size > 0) {
    const text = `Several columns are headed ${listed([...repeated])}. Each is its own item.`;
    sheet.warn("repeated-headings", text, { items: [...repeated] });
  }
  if (!sheet.header.present) {
    sheet.warn("no-headings", "The table has no headings, so items are numbered.");
  }
  return unique;
}
