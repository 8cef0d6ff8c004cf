// The rows of a wide table that are no student's: totals, full marks, a key or further headings.
import { sum } from "../../statistics/moments.ts";
import {
  describesStudent,
  HEADINGS,
  isGrandTotal,
  keyOf,
  looksLikeItem,
  mayBeTotal,
  namesResult,
} from "../../tables/headings.ts";
import { listed } from "../../text/wording.ts";
import { isMissing, isOutcome, isShare, parseMark } from "../cells/marks.ts";
import type { Column } from "../sheet/column.ts";
import type { OtherRow, Sheet } from "../sheet/sheet.ts";
import { assignRoles } from "./rule.ts";
import { BY_HEADING, rowLabels } from "./students.ts";

const SUMMARY = new RegExp(
  "^(class|group|cohort|overall|grand|item|question|column|n|no|num|number(of)?)?" +
    "(totals?|sums?|scoring|averages?|avg|means?|median|sd|stdev|stddev|standarddeviation|variance|%|%correct|" +
    "(percent(age)?|proportion|pct)(correct)?|facility|difficulty|discrimination|pvalue|minimum|highest|lowest)" +
    "(score|marks?|points|correct|%)?$|^(n|no|num|number|count)correct$|^(min|mode|count|n)$|" +
    "^(summe|gesamt|(gesamt)?durchschnitt|mittelwert|moyenne(generale)?|promedio(general)?)$",
);
const FULL_MARKS =
  /^((max(imum)?|possible|available|full)(marks?|points|score)|max(imum)?|outof|possible|(points|marks)(possible|available)?|weights?)$/;
const KEY = /^((answer)?key|(correct|right)(answers?|responses?|options?)|answers|solutions?)$/;
const LABELS = [[SUMMARY, "totals or averages"], [FULL_MARKS, "full marks"], [
  KEY,
  "right choices",
]] as const;
/** These are people's names too. */
const NAME_LIKE = /^(max|min|mode|count|n|sum|mean|key)$/;
/** What every student's label may have in common. */
const TRAITS = [/\d/, /@/, /\S\s\S/];
const MOST_COMPUTED = 4;
/** Among fewer students, one's marks can be the sums of the others' by chance. */
const ENOUGH_STUDENTS = 5;

type TextAt = (column: number) => string;

/** Tells the students' rows from the rest, and from then on judges each column by theirs alone. */
export function findOtherRows(sheet: Sheet): void {
  const { body, columns, columns: [first], platform } = sheet;
  if (sheet.layout === "transposed" && !sheet.key) {
    assignRoles(sheet, { "named key": ["key", BY_HEADING, () => sheet.named(...HEADINGS.key)] });
  }
  const firstIsText = first?.use === "unused" && first.share(isShare) < 1 &&
    !namesResult(first.heading) && !looksLikeItem(first.heading);
  const named = [...sheet.all("student"), ...rowLabels(sheet).flat()];
  const labels = [...new Set([...named, ...firstIsText ? [first] : []])];
  const others = columns.filter((column) => !labels.includes(column));
  const marks = others.filter(({ heading }) => !describesStudent(heading));
  const filled = (text: TextAt, some: readonly Column[]): string[] =>
    some.map(({ index }) => text(index)).filter((cell) => !isMissing(cell));
  const texts = body.map(({ cells }): TextAt => (column) => cells[column] ?? "");
  const names = texts.map((text) => filled(text, labels).join(" "));
  const shared = TRAITS.filter((trait) => {
    const lacking = names.filter((name) => !trait.test(name)).length;
    return names.length - lacking > Math.max(2, lacking) &&
      lacking <= Math.max(0.1 * names.length, MOST_COMPUTED);
  });
  const standsOut = (name: string): boolean => shared.some((trait) => !trait.test(name));

  function byLabel(text: TextAt): OtherRow | undefined {
    const details = platform?.details ?? [];
    if (details.length > 3 && filled(text, details).length === 1) return "totals or averages";
    const words = [...new Set(filled(text, labels))].filter((label) => !/^\d+$/.test(label));
    const label = words.length === 1 ? keyOf(words[0]) : "";
    if (NAME_LIKE.test(label) && !standsOut(filled(text, labels).join(" "))) {
      const isMark = label === "key" ? (cell: string) => /^[01]([.,]0+)?$/.test(cell) : isOutcome;
      if (!/key|sum|mean/.test(label) || filled(text, marks).every(isMark)) return undefined;
    }
    return LABELS.find(([pattern]) => pattern.test(label))?.[1];
  }

  const unlabelled = sheet.rows.filter((row) => !byLabel(texts[row]));
  const computed = sheet.table.complete
    ? computedRows(others, unlabelled, (row) => names[row] === "" || standsOut(names[row]))
    : [];
  const students = computed.map((row) => names[row]).filter(Boolean);
  if (students.length > 0) {
    const text = `Left out ${listed(students)}, whose marks are the sums or means of the others'.`;
    sheet.warn("computed-rows", text, { students });
  }
  const kinds = new Map<number, OtherRow>([
    ...subheadings(sheet, labels).map((row) => [body[row].line, "further headings"] as const),
    ...computed.map((row) => [body[row].line, "totals or averages"] as const),
  ]);
  sheet.otherRow = (text, line) => byLabel(text) ?? kinds.get(line);
  sheet.rows = unlabelled.filter((row) => !kinds.has(body[row].line));
  if (sheet.rows.length === body.length) return;
  for (const column of columns) column.judgeBy(sheet.rows.map((row) => column.cells[row]));
}

/** The cells of the sampled rows of one kind. */
export function rowsOf({ body, otherRow }: Sheet, kind: OtherRow): (readonly string[])[] {
  return body.filter(({ cells, line }) => otherRow((at) => cells[at] ?? "", line) === kind)
    .map(({ cells }) => cells);
}

/** Further rows of headings, such as the questions' text or their units. */
function subheadings(sheet: Sheet, labels: readonly Column[]): number[] {
  if (sheet.platform?.writesWordsUntilMarked || sheet.key) return [];
  const key = sheet.one("key");
  const marks = sheet.columns.filter((one) => !labels.includes(one) && one.share(parseMark) >= 0.5);
  const isHeading = (row: number): boolean => {
    if (key) return key.cells[row] === "";
    const cells = marks.map(({ cells }) => cells[row]).filter((cell) => !isMissing(cell));
    const isNameless = labels.every(({ cells }) => cells[row] === "");
    return !cells.some(parseMark) &&
      cells.length >= (isNameless ? 1 : Math.max(2, 0.6 * marks.length));
  };
  const rows = [0, 1, 2].filter((row) => row < sheet.body.length - 1);
  return rows.filter((row) => rows.slice(0, row + 1).every(isHeading));
}

/** The rows that hold the sums or means of the others. They have an odd label, or stand at an end. */
function computedRows(
  columns: readonly Column[],
  rows: readonly number[],
  hasOddLabel: (row: number) => boolean,
): readonly number[] {
  const marks = columns.filter(({ heading, holdsMarks }) =>
    holdsMarks && !mayBeTotal(heading) && !isGrandTotal(heading)
  );
  const ends = [3, 2, 1].flatMap((count) => [rows.slice(-count), rows.slice(0, count)]);
  return [rows.filter(hasOddLabel), ...ends].find((suspects) => {
    if (suspects.length === 0 || suspects.length > MOST_COMPUTED) return false;
    const students = rows.filter((row) => !suspects.includes(row));
    return students.length > 1 &&
      suspects.every((row) => isComputed(row, marks, students, hasOddLabel(row)));
  }) ?? [];
}

function isComputed(
  row: number,
  columns: readonly Column[],
  students: readonly number[],
  hasOddLabel: boolean,
): boolean {
  const figures = columns.flatMap(({ cells }) => {
    const { earned = NaN, outOf = 1 } = parseMark(cells[row]) ?? {};
    if (isNaN(earned)) return [];
    const value = earned / outOf;
    const decimals = Math.min(2, /[.,](\d+)/.exec(cells[row])?.[1].length ?? 0);
    const slack = decimals === 0 && earned <= 2 ? 1e-9 : 0.51 * 10 ** -decimals / outOf;
    const others = students.flatMap((student) => parseMark(cells[student])?.earned ?? []);
    const isShare = others.every((other) => other <= 1);
    const means = [others.length, students.length].map((count) => sum(others) / count)
      .flatMap((mean) => isShare ? [mean, 100 * mean] : mean);
    return {
      value,
      isMean: means.some((mean) => Math.abs(mean - value) <= slack),
      isSum: Math.abs(value - sum(others)) < 0.006 || (isShare && value === others.length),
      isNew: ![0, 1, ...others].includes(value),
    };
  });
  const mostly = (figure: "isMean" | "isSum"): boolean => {
    const fitting = figures.filter((one) => one[figure]);
    return fitting.length >= Math.max(2, 0.75 * figures.length) &&
      fitting.filter(({ isNew }) => isNew).length >= fitting.length / 3;
  };
  if (hasOddLabel || students.length >= ENOUGH_STUDENTS) return mostly("isSum") || mostly("isMean");
  return mostly("isMean") && figures.some(({ value }) => !Number.isInteger(value));
}
