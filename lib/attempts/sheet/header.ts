import type { SampleRow, Table } from "../../tables/table.ts";
import { HEADINGS, keyOf, looksLikeItem, roleOf } from "../../tables/headings.ts";
import { isMissing, isOutcome, parseMark } from "../cells/marks.ts";
import type { ReadSettings } from "../settings.ts";

export interface Header {
  /** Empty strings where the table has no headings. */
  readonly headings: readonly string[];
  readonly present: boolean;
  /** The last line that is not data. */
  readonly line: number;
}

const ROWS_TO_SEARCH = 50;
const TITLE_ROWS = 12;
/** The share of a table's width that a row of headings fills, and a title does not. */
const LEAST_FILL = 0.6;

/** Finds the headings beneath any titles, or finds that the data starts at once. */
export function findHeader(table: Table, settings: ReadSettings): Header {
  const { sample } = table;
  const { headerRow } = settings;
  if (sample[0].line === 0 && "layout" in table) return headerAt(table, sample[0]);
  if (headerRow === 0) return noHeader(sample, sample[0]);
  if (headerRow !== undefined) {
    return headerAt(table, sample.find(({ line }) => line >= headerRow) ?? sample.at(-1)!);
  }
  if (sample[0].line === 0) return headerAt(table, sample[0]);

  const width = Math.max(...sample.map((row) => filled(row).length));
  const outcomes = outcomeColumns(sample);
  const chosen = [settings.studentColumn, settings.itemColumn, settings.correctColumn]
    .flatMap((choice) => typeof choice === "string" ? [keyOf(choice)] : []);
  let best: { row: SampleRow; evidence: number } | undefined;
  const isNamed = (row: SampleRow): boolean =>
    evidenceOfHeadings(row, chosen) >= 2 && !holdsOutcomes(row, outcomes, true);
  for (const [at, row] of sample.slice(0, ROWS_TO_SEARCH).entries()) {
    const evidence = evidenceOfHeadings(row, chosen);
    const isWide = filled(row).length >= Math.max(Math.min(2, width), LEAST_FILL * width);
    const isData = holdsOutcomes(row, outcomes, isWide) ||
      (isWide && evidence === 0 && resemblesLaterRows(row, sample));
    if (isData && !namesColumns(row, evidence)) {
      // A title such as "Version, 1" can pass for data, but data has no headings under it.
      if (!best?.evidence && sample.slice(at + 1, at + TITLE_ROWS).some(isNamed)) continue;
      return best ? headerAt(table, best.row) : noHeader(sample, row);
    }
    if (!isWide && evidence < 2) continue;
    // A row of group names above the headings repeats itself or has gaps.
    const isFuller = best && variety(row) > variety(best.row) + 1 && evidence === best.evidence;
    if (best === undefined || evidence > best.evidence || isFuller) best = { row, evidence };
  }
  return headerAt(table, best?.row ?? sample[0]);
}

function filled({ cells }: SampleRow): string[] {
  return cells.filter((cell) => cell !== "");
}

function variety(row: SampleRow): number {
  return new Set(filled(row)).size;
}

function evidenceOfHeadings(row: SampleRow, chosen: readonly string[]): number {
  const names = filled(row).filter((cell) => /\p{L}/u.test(cell));
  const roles = new Set(names.map(roleOf).filter(Boolean)).size;
  const named = names.filter((cell) => chosen.includes(keyOf(cell))).length;
  const hasKey = roles > 0 && names.some((cell) => HEADINGS.key.includes(keyOf(cell)));
  return roles + Number(hasKey) + 2 * named + (names.filter(looksLikeItem).length >= 2 ? 2 : 0);
}

/** The word `correct` can be a heading or an outcome, and `0` and `1` can number two items. */
function namesColumns({ cells }: SampleRow, evidence: number): boolean {
  return evidence >= 2 || cells.some((cell) => roleOf(cell) === "student");
}

/** The columns that hold mostly right and wrong, well below any titles. */
function outcomeColumns(sample: readonly SampleRow[]): number[] {
  const rows = sample.slice(Math.min(ROWS_TO_SEARCH, sample.length >> 1)).slice(0, 20);
  return [...rows[0].cells.keys()].filter((column) => {
    const values = rows.map(({ cells }) => cells[column] ?? "").filter((cell) => !isMissing(cell));
    return values.length > 0 && values.filter(isOutcome).length >= 0.7 * values.length;
  });
}

function holdsOutcomes({ cells }: SampleRow, columns: readonly number[], isWide: boolean): boolean {
  const values = columns.map((column) => cells[column] ?? "").filter((cell) => !isMissing(cell));
  if (values.length === 1 && roleOf(values[0]) === "correct") return false;
  return values.length >= (isWide ? 1 : 2) && values.every(isOutcome);
}

/** A list of pairs or codes has no outcomes to tell data from headings, but its ids recur or look alike. */
function resemblesLaterRows(row: SampleRow, sample: readonly SampleRow[]): boolean {
  const later = sample.filter(({ line }) => line > row.line);
  const alike = row.cells.filter((cell, at) =>
    cell !== "" &&
    later.some(({ cells }) =>
      (cells[at] === cell && !isOutcome(cell)) ||
      (looksLikeItem(cell) && looksLikeItem(cells[at] ?? ""))
    )
  );
  return alike.length >= Math.max(1, row.cells.length - 1);
}

function noHeader(sample: readonly SampleRow[], first: SampleRow): Header {
  const rows = sample.filter(({ line }) => line >= first.line);
  const width = Math.max(...rows.map(({ cells }) => cells.length));
  return { headings: new Array(width).fill(""), present: false, line: first.line - 1 };
}

function headerAt(table: Table, { cells, line }: SampleRow): Header {
  const body = table.sample.filter((row) => row.line > line).map((row) => row.cells);
  // R's write.table gives the column of row names no heading at all.
  const lacksFirst = body.length > 0 && body.every((row) => row.length === cells.length + 1) &&
    body.some((row) => row.at(-1) !== "") &&
    new Set(body.map(([name]) => name)).size === body.length &&
    (roleOf(cells[0]) === undefined ||
      body.every(([name, id]) => /^\d+$/.test(name) && !isOutcome(id)));
  if (lacksFirst) return { headings: ["", ...cells], present: true, line };
  // One heading may stand over all the students' columns. Decimal commas add fewer cells than this.
  const isSpanning = body.length > 0 && body.every((row) => row.length > 2 * cells.length);
  const widest = body.reduce((one, other) => other.length > one.length ? other : one, cells);
  const headings = isSpanning ? widest.map((_, at) => cells[at] ?? "") : cells;
  const next = table.sample.find((row) => row.line > line);
  const joined = next && joinHeadings(headings, next.cells);
  return { headings: joined ?? headings, present: true, line: joined ? next.line : line };
}

/** Joins each question's heading, which spans its columns, to the fields that are named under it. */
function joinHeadings(upper: readonly string[], lower: readonly string[]): string[] | undefined {
  if (lower.some(parseMark)) return undefined;
  const fields = lower.filter((cell) => roleOf(cell) === "correct");
  const spanned = lower.filter((field, at) =>
    field && [upper[at - 1], ""].includes(upper[at] ?? "")
  );
  if (spanned.length < 2 || new Set(fields).size === fields.length) return undefined;
  const mark = fields.find((field) => HEADINGS.correct.includes(keyOf(field)));
  let question = "";
  const joined = lower.map((field, at) => {
    question = upper[at] || (field && question);
    return field === mark && question ? question : `${question} ${field}`.trim();
  });
  return joined.includes(mark!) ? undefined : joined;
}
