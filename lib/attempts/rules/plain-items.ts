// Tells a plain wide table's items from its names, groups, counts and totals, a column at a time.
import {
  describesStudent,
  familyOf,
  HEADINGS,
  isGrandTotal,
  isRecordKeeping,
  looksLikeItem,
  mayBeTotal,
  mentionsStudent,
  namesResult,
} from "../../tables/headings.ts";
import { say, setting } from "../../text/message.ts";
import { listed } from "../../text/wording.ts";
import { isShare, mayBeChoice, MOST_MARKS, parseMark, parseNumber } from "../cells/marks.ts";
import type { Reason } from "../reading.ts";
import type { Column, WideItem } from "../sheet/column.ts";
import type { Sheet } from "../sheet/sheet.ts";
import { addsUp, isSubtotal, totalColumns } from "./totals.ts";

/** What the cells of an item may hold besides right and wrong. */
export type Expected = "outcomes" | "marks" | "choices";

export interface Verdict {
  readonly item: WideItem;
  readonly isItem: boolean;
  readonly why: Reason;
  /** It is an item, though the others are named alike and it is not. */
  readonly isOdd?: boolean;
}

type ItemRule = readonly [isItem: boolean, reason: string, applies: (item: WideItem) => unknown];

const CODE = /^\p{L}{0,12}[ ._-]?\d[\w.]*$/u;
const MARK_AFFIX = /^(points|marks?|score|correct)\W.|.[\W_](points|marks?|score|correct)\W*$/i;
/** No item is right, or wrong, for as many students as this. */
const MANY_ROWS = 200;
const LEAST_ROWS_TO_ADD = 4;

export function plainItems(sheet: Sheet, free: readonly WideItem[], expected: Expected): Verdict[] {
  const { header, table, options } = sheet;
  const isAbout = ({ id, outOf, column: { heading } }: WideItem): boolean =>
    (heading === "" && header.present) || describesStudent(outOf ? id : heading);
  const isMeasure = ({ id, outOf, column }: WideItem): boolean =>
    outOf === undefined && !looksLikeItem(id) && holdsMeasures(column);
  const candidates = free.filter((item) => !isAbout(item) && !isMeasure(item));
  const named = candidates.filter(({ id }) => !isRecordKeeping(id));
  const likely = named.length >= 2 ? named : candidates;
  const ticked = likely.filter(({ column }) => column.holdsOutcomes);
  const stated = candidates.filter(({ outOf }) => outOf).length;

  // The columns that are surely items show how this table names its items.
  const examples = ticked.length >= 2 && expected === "outcomes" && !stated ? ticked : likely;
  const family = mainFamily(examples.map(({ id }) => id));
  const isAlike = ({ id }: WideItem): boolean =>
    !header.present || looksLikeItem(id) || (!!family && familyOf(id) === family);
  const alike = candidates.filter(isAlike).length;
  const areAlike = alike >= 2 && alike >= ticked.length / 3;
  const mostAre = (test: (id: string) => boolean): boolean =>
    examples.filter(({ id }) => test(id)).length >= Math.max(2, examples.length / 2);
  const areNumbered = areAlike || mostAre((id) => CODE.test(id) || MARK_AFFIX.test(id));
  const labelWords = areNumbered ? 3 : mostAre((id) => id.includes("?")) ? 2 : 0;
  const inDigits = ticked.filter(({ column }) => holdsNumbers(column)).length;
  const mostMarks = Math.max(MOST_MARKS, Number(options.outOf) || 0);
  const fits = (cell: string): boolean =>
    expected === "marks" ? (parseMark(cell)?.earned ?? NaN) <= mostMarks : isShare(cell);

  function isSum(item: WideItem): boolean {
    if (item.column.holdsOutcomes || (expected === "choices" && !isAlike(item))) return false;
    // Among items that are named alike, Q1 can be the sum only of Q1a and Q1b.
    const parts = candidates.filter(({ id, outOf = 0 }) =>
      id !== item.id && outOf < (item.outOf ?? 1) &&
      (!isAlike(item) || (id.startsWith(item.id) && /^\d\D/.test(id.slice(item.id.length - 1))))
    );
    return isSubtotal(sheet, item.column, parts.map(({ column }) => column));
  }

  const rules: Record<string, ItemRule> = {
    "about the student": [false, "about the student or the row", isAbout],
    "measures": [false, "weights or estimates", isMeasure],
    "sum": [false, "the sum of other columns", isSum],
    "named alike": [true, "named as items are", isAlike],
    "total": [
      false,
      "named as a total",
      ({ id, outOf, column }) =>
        mayBeTotal(id) && ((outOf ? areNumbered : areAlike) || !column.holdsOutcomes),
    ],
    "stated marks": [true, "with full marks stated", ({ outOf }) => outOf !== undefined],
    "record-keeping": [
      false,
      "a record or a count",
      // "Part 1" and "Part 2" are the items if nothing else could be.
      ({ id }) =>
        isRecordKeeping(id)
          ? named.length >= 2 || !/\d| \w$/.test(id)
          : stated > 1 && namesResult(id),
    ],
    "result beside choices": [
      false,
      "a total or a count",
      ({ id, column }) =>
        expected === "choices" && column.holdsMarks && !id.endsWith("?") &&
        /\b(total|score|number of)\b/i.test(id),
    ],
    "choices": [!areAlike, "by the names of the others", () => expected === "choices"],
    "short name": [
      false,
      "a short name, unlike the items",
      ({ id }) => !/[\d?]/.test(id) && !MARK_AFFIX.test(id) && id.split(/\s+/).length <= labelWords,
    ],
    "numbered label": [
      false,
      "about the student, and named unlike the items",
      ({ id }) => areAlike && !id.includes("?") && mentionsStudent(id),
    ],
    "empty": [
      !table.complete,
      "empty in the first rows",
      ({ column }) => column.values.length === 0,
    ],
    "constant": [
      false,
      "the same for everyone",
      ({ column }) => areAlike && column.distinct.length === 1 && column.values.length >= MANY_ROWS,
    ],
    "yes or no": [
      false,
      "words, where the items have numbers",
      ({ column }) =>
        column.holdsOutcomes && !holdsNumbers(column) &&
        inDigits >= Math.max(2, (2 / 3) * ticked.length),
    ],
    "outcomes": [true, "right and wrong in every row", ({ column }) => column.holdsOutcomes],
    "marks": [
      true,
      "marks in most rows",
      ({ id, column }) =>
        !areAlike && !(namesResult(id) && !id.endsWith("?")) && column.share(fits) >= 0.5,
    ],
    "other": [false, "unlike the items", () => true],
  };
  const verdicts = free.map((item): Verdict => {
    const [rule, [isItem, reason]] = Object.entries(rules).find(([, [, , test]]) => test(item))!;
    return { item, isItem, why: { rule, reason }, isOdd: isItem && areAlike && !isAlike(item) };
  });
  return expected === "choices" ? verdicts : settledByTotal(sheet, verdicts);
}

/** Where the items miss the file's total, and just one change meets it, that change is made. */
function settledByTotal(sheet: Sheet, verdicts: Verdict[]): Verdict[] {
  if (totalColumns(sheet).length === 0 || sheet.rows.length < LEAST_ROWS_TO_ADD) return verdicts;
  const meetsTotal = (changed: readonly Verdict[]): boolean => {
    const items = verdicts.filter((one) => one.isItem !== changed.includes(one));
    return items.length > 1 && addsUp(sheet, items.map(({ item }) => item.column));
  };
  if (meetsTotal([])) return verdicts;
  const doubtful = verdicts.filter(({ item: { id, column }, isItem, why }) =>
    why.rule !== "named alike" &&
    (isItem || (mayBeItem(column) && !isGrandTotal(id) && holdsNumbers(column)))
  );
  // A column of larger numbers may be a subtotal, which would meet the total in its items' place.
  const ticks = doubtful.filter(({ item }) => item.column.share(isShare) === 1).slice(0, 30);
  const changes = [
    [doubtful.filter(({ isItem }) => !isItem)],
    ticks.map((one) => [one]),
    ticks.flatMap((one, at) => ticks.slice(at + 1).map((other) => [one, other])),
  ].map((trials) => trials.filter(meetsTotal)).find(({ length }) => length > 0);
  if (changes?.length !== 1) return verdicts;
  const why = { rule: "file's total", reason: "by the file's total" };
  return verdicts.map((one) =>
    changes[0].includes(one)
      ? { item: one.item, isItem: !one.isItem, why }
      : { ...one, isOdd: false }
  );
}

export function warnOfDoubtfulItems(sheet: Sheet, verdicts: readonly Verdict[]): void {
  const idsOf = (test: (verdict: Verdict) => unknown): string[] =>
    verdicts.filter(test).map(({ item: { id, column } }) => id || `column ${column.index + 1}`);
  const passed = idsOf(({ item, isItem, why }) =>
    !isItem && why.rule !== "sum" && mayBeItem(item.column)
  );
  if (passed.length > 0) {
    const remedy = say`To change that, list them all with ${setting("items")}.`;
    sheet.warn("columns-passed-over", say`Not taken as items: ${listed(passed)}. ${remedy}`);
  }
  const worded = idsOf(({ item: { id, column }, isItem }) =>
    isItem && id.includes("?") && column.share(mayBeChoice) === 1
  );
  if (worded.length > 0) {
    const taken = "Words such as Yes and No were taken as right and wrong.";
    const text = say`${taken} If they are choices, give ${setting("key")}.`;
    sheet.warn("words-as-marks", text, { items: worded });
  }
  const odd = idsOf(({ isOdd }) => isOdd);
  if (odd.length > 0) {
    const taken = `Taken as items, though named unlike the rest: ${listed(odd)}.`;
    sheet.warn("odd-items", say`${taken} ${setting("ignore")} drops them.`, { items: odd });
  }
}

function mayBeItem(column: Column): boolean {
  const { heading, key, values, index } = column;
  if (values.length === 0 || (heading === "" && column.countsRows)) return false;
  return column.holdsOutcomes ||
    !(describesStudent(heading) || namesResult(heading) || HEADINGS.frequency.includes(key) ||
      column.holdsDates || (heading === "" && index === 0));
}

/** Weights and estimates have many decimals, and go beyond the range of marks. */
function holdsMeasures(column: Column): boolean {
  return column.share((cell) => /^-?\d+[.,]\d{3,}$/.test(cell)) > 0.5 &&
    column.distinct.map(parseNumber).some((value) => value < 0 || value > MOST_MARKS);
}

function holdsNumbers(column: Column): boolean {
  return column.share((cell) => parseNumber(cell) >= 0) === 1;
}

/** The pattern, such as `e#`, that most headings follow. */
function mainFamily(headings: readonly string[]): string | undefined {
  const sizes = new Map<string | undefined, number>();
  for (const family of headings.map(familyOf)) sizes.set(family, (sizes.get(family) ?? 0) + 1);
  return [...sizes].find(([, size]) => size > Math.max(1, headings.length / 2))?.[0];
}
