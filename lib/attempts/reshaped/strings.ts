// A student's answers as one string, a character an item, as ConQuest and scanners write them.
import { describesStudent, isGrandTotal, looksLikeItem, roleOf } from "../../tables/headings.ts";
import type { SampleRow, Table } from "../../tables/table.ts";
import { InputError } from "../../text/errors.ts";
import { counted, quoted } from "../../text/wording.ts";
import { isOutcome } from "../cells/marks.ts";
import type { ReadSettings } from "../settings.ts";
import { reshape, type Reshaped } from "./reshape.ts";

const MARKS = /^(?=.*[01])[019 .*_?-]{3,}$/;
const LETTERS = /^(?=.*[a-h])[a-h09 .*_?x-]{3,}$|^[tf .*_?-]{3,}$/i;
const DIGITS = /^[\d .*_?-]{3,}$/;
const NO_ANSWER = /[ *_]/;
const MOST_OTHER_COLUMNS = 8;

/** A wide table with a column for each character, if the table holds no other answers. */
export function stringsOf(table: Table, { key, outOf }: ReadSettings): Reshaped | undefined {
  const { sample } = table;
  const isSpaced = table.facts().delimiter === " ";
  const width = commonest(sample.map(({ cells }) => cells.length));
  const rows = sample.filter(({ cells }) => cells.length === width);
  if (width > MOST_OTHER_COLUMNS || rows.length < 2) return undefined;
  const kinds = [MARKS, LETTERS, ...key || outOf ? [DIGITS] : []];
  const kindOf = (column: number): RegExp | undefined =>
    kinds.find((kind) =>
      rows.slice(1).filter(({ cells }) => kind.test(cells[column])).length >=
        0.7 * (rows.length - 1)
    );
  const columns = [...rows[0].cells.keys()];
  const column = columns.findLast(kindOf);
  if (column === undefined) return undefined;
  const length = Array.isArray(key) && kindOf(column) === DIGITS
    ? key.length
    : commonest(rows.slice(1).map(({ cells }) => cells[column].length));
  const isWhole = ({ cells }: SampleRow): boolean =>
    cells[column]?.length === length && kindOf(column)!.test(cells[column]);
  const whole = rows.filter(isWhole);
  const header = rows.findLast((row) =>
    row.line < whole[0]?.line && /\p{L}{3}/u.test(row.cells[column]) &&
    !LETTERS.test(row.cells[column])
  );
  const holdsAnswers = (other: number): boolean =>
    looksLikeItem(header?.cells[other] ?? "") || roleOf(header?.cells[other] ?? "") === "item" ||
    (other !== column && !describesStudent(header?.cells[other] ?? "") &&
      whole.every(({ cells }) => isOutcome(cells[other])));
  const isBrief = (other: number): boolean =>
    !!header && !describesStudent(header.cells[other]) &&
    whole.every(({ cells }) => cells[other].length < length);
  const isId = roleOf(header?.cells[column] ?? "") === "student" ||
    isGrandTotal(header?.cells[column] ?? "") || (column === 0 && width > 1) ||
    whole.every(({ cells }) => /^\d+\.\d+$/.test(cells[column])) ||
    // Beside columns of marks or choices, a long number is a code.
    (kindOf(column) === DIGITS && columns.filter(isBrief).length >= 2);
  if (whole.length < rows.length / 2 || isId || columns.some(holdsAnswers)) return undefined;

  const firstLine = header ? header.line + 1 : Math.min(whole[0].line, rows[0].line);
  const offsets = new Set(whole.map((row) => sourceOf(row).lastIndexOf(row.cells[column])));
  /** In columns of fixed width a space is an item with no answer, not the end of a cell. */
  const offset = isSpaced && offsets.size === 1 ? [...offsets][0] : undefined;
  const kept = header
    ? columns.filter((one) => one !== column)
    : columns.slice(0, Math.min(1, column));
  const items = Array.from({ length }, (_, at) => `Q${at + 1}`);
  const headings = [...kept.map((one) => header?.cells[one] ?? "student"), ...items];
  return reshape(table, "strings", headings, () => (row) => {
    if (row === undefined || row.line < firstLine) return [];
    const text = offset === undefined
      ? row.cells[column] || " ".repeat(length)
      : sourceOf(row).slice(offset).trimEnd().padEnd(length);
    if (text.length !== length) {
      throw new InputError(
        `${table.name}, line ${row.line}: ${quoted(text)} has ${counted(text.length, "answer")}, ` +
          `where others have ${length}. Write a blank as a full stop, and keep leading zeros.`,
      );
    }
    return [[
      ...kept.map((one) => row.cells[one] ?? ""),
      ...Array.from(text, (one) => one.replace(NO_ANSWER, "")),
    ]];
  });
}

function sourceOf({ source, cells }: SampleRow): string {
  return source ?? cells.join(" ");
}

function commonest(values: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].reduce((best, one) => one[1] > best[1] ? one : best, [0, 0])[0];
}
