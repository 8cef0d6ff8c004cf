// Practice logs as knowledge-tracing papers share them: a student's answers side by side.
import { keyOf } from "../../tables/headings.ts";
import type { SampleRow, Table } from "../../tables/table.ts";
import { InputError } from "../../text/errors.ts";
import { counted } from "../../text/wording.ts";
import { isMissing, parseNumber } from "../cells/marks.ts";
import { reshape, type Reshaped, type Reshaper } from "./reshape.ts";

type Part = "item" | "skill" | "correct" | "time" | "repeat" | "mask" | "other";
type Sequence = Partial<Record<Part, readonly string[]>>;

/** The lines after a student's first: DKT's three-line form, AKT's four and pyKT's six. */
const LINES: readonly (readonly Part[])[] = [
  ["item", "correct"],
  ["item", "skill", "correct"],
  ["item", "skill", "correct", "time", "other"],
];
const LISTS: Readonly<Record<string, RegExp>> = {
  student: /^(uid|(user|student|learner)(id)?|id)$/,
  item: /^(question|problem|item|exercise|exer|q)(ids?|s)?(seq(uence)?)?$/,
  skill: /^(concept|skill|kc|c|subject|tag|topic)(ids?|s)?(seq(uence)?)?$/,
  correct: /^(response|correct|correctness|answer|label|r)s?(seq(uence)?)?$/,
  time: /^time(stamp)?s?(seq(uence)?)?$/,
  repeat: /^isrepeat$/,
  mask: /^selectmasks$/,
};
const PADDING = -1;
const TITLE_ROWS = 5;

/** A long table from a few lines for each student, or from a row of lists for each. */
export function sequencesOf(table: Table): Reshaped | undefined {
  for (let start = 0; start < Math.min(TITLE_ROWS, table.sample.length); start++) {
    const found = fromLists(table, start) ??
      LINES.reduce<Reshaped | undefined>(
        (one, parts) => one ?? fromLines(table, start, parts),
        undefined,
      );
    if (found || !/\p{L}/u.test(table.sample[start].cells.join())) return found;
  }
}

function fromLines(table: Table, start: number, parts: readonly Part[]): Reshaped | undefined {
  const period = parts.length + 1;
  const lines = table.sample.slice(start).filter((row) => !isNote(row)).map(filled);
  const records = Array.from(
    { length: Math.floor(lines.length / period) },
    (_, at) => lines.slice(at * period, (at + 1) * period),
  );
  const answersOf = (record: string[][]): string[] => record[parts.indexOf("correct") + 1];
  const fits = (record: string[][]): boolean =>
    record[0].length <= 2 && !/\s/.test(record[0].join("")) &&
    answersOf(record).every((cell) => isAnswer(cell)) &&
    record.slice(1).every((line) => line.length === answersOf(record).length || isAbsent(line));
  const fitting = records.filter(fits);
  /** Whether a cell of each student's first line is the number of their answers. */
  const counts = (at: number): boolean =>
    fitting.every((record) => Number(record[0][at]) === answersOf(record).length);
  const isLonger = fitting.some((record) => answersOf(record).length > record[0].length);
  const isSure = counts(0) || counts(1) || fitting.length > 1;
  if (!isLonger || !isSure || !fits(records[0]) || fitting.length < 0.6 * records.length) {
    return undefined;
  }
  // Either of two lines may hold the items, but a test has more items than skills.
  const [first, second] = [1, 2].map((at) => new Set(fitting.flatMap((record) => record[at])).size);
  if (parts.length === 3 && second > first) parts = ["skill", "item", "correct"];
  const idAt = fitting[0][0].length === 2 && !counts(1) ? 1 : counts(0) && !counts(1) ? -1 : 0;
  const has = (part: Part): boolean =>
    parts.includes(part) && !fitting.every((record) => isAbsent(record[parts.indexOf(part) + 1]));

  return longTable(table, has, (rowsOf) => {
    let record: SampleRow[] = [];
    let students = 0;
    return (row) => {
      if (row === undefined && record.length > 0) {
        throw failure(
          table,
          record[0],
          `the last student has ${counted(record.length, "line")} of ${period}`,
        );
      }
      if (row === undefined || row.line < table.sample[start].line || isNote(row)) return [];
      if (record.push(row) < period) return [];
      const [first, ...rest] = record;
      record = [];
      const sequence = Object.fromEntries(parts.map((part, at) => [part, filled(rest[at])]));
      students++;
      return rowsOf(first.cells[idAt] ?? String(students), sequence, first);
    };
  });
}

function fromLists(table: Table, start: number): Reshaped | undefined {
  const [header, ...body] = table.sample.slice(start, start + 20);
  const keys = header.cells.map(keyOf);
  const columns = Object.entries(LISTS).map(([part, name]) =>
    [part, keys.findIndex((key) => name.test(key))] as const
  );
  const at = Object.fromEntries(columns);
  const answers = body.map(({ cells }) => listIn(cells[at.correct]));
  const names = body.map(({ cells }) => listIn(cells[at.item >= 0 ? at.item : at.skill]));
  const isLists =
    answers.some((list, row) => list.length > 1 && list.length === names[row].length) &&
    answers.every((list) => list.every((cell) => isAnswer(cell))) &&
    answers.filter((list, row) => list.length === names[row].length).length > 0.6 * body.length;
  if (!isLists) return undefined;
  return longTable(table, (part) => at[part] >= 0, (rowsOf) => {
    let students = 0;
    return (row) => {
      if (row === undefined || row.line <= header.line) return [];
      const isSingle = listIn(row.cells[at.correct]).length === 1;
      const sequence = Object.fromEntries(
        columns.map((
          [part, column],
        ) => [
          part,
          isSingle ? [row.cells[column]?.replace(/[[\]'"]/g, "") ?? ""] : listIn(row.cells[column]),
        ]),
      );
      return rowsOf(
        row.cells[at.student] ?? String(++students),
        { ...sequence, student: [] } as Sequence,
        row,
      );
    };
  });
}

type RowsOf = (student: string, sequence: Sequence, row: SampleRow) => string[][];

function longTable(
  table: Table,
  has: (part: Part) => boolean,
  start: (rowsOf: RowsOf) => Reshaper,
): Reshaped {
  // With no questions, as in some of pyKT's sets, the concepts are the items.
  const shown = ([has("item") ? "item" : "skill", "correct", "skill", "time"] as const).filter(has);
  const headings = [
    "item",
    "correct",
    ...has("skill") ? ["skills"] : [],
    ...has("time") ? ["timestamp (ms)"] : [],
  ];
  return reshape(table, "sequences", ["student", ...headings, "order id"], () => {
    let order = 0;
    return start((student, sequence, row) => {
      const answers = sequence.correct!;
      const misfit = Object.values(sequence).find((list) =>
        list.length !== answers.length && !isAbsent(list)
      );
      if (misfit) {
        const cause = `this student has ${
          counted(answers.length, "answer")
        } beside a list of ${misfit.length}`;
        throw failure(table, row, cause);
      }
      return answers.flatMap((answer, at) => {
        if (Number(answer) === PADDING || Number(sequence.mask?.[at]) === PADDING) return [];
        // pyKT writes an answer again for each further concept.
        if (Number(sequence.repeat?.[at]) !== 1) order++;
        return [[student, ...shown.map((part) => sequence[part]?.[at] ?? ""), String(order)]];
      });
    });
  });
}

function isAnswer(cell: string): boolean {
  return [0, 1, PADDING].includes(parseNumber(cell));
}

/** A title or a comment. */
function isNote(row: SampleRow): boolean {
  return filled(row).length === 1 && /\s/.test(row.cells[0]);
}

function filled({ cells }: SampleRow): string[] {
  return cells.slice(0, cells.findLastIndex(Boolean) + 1);
}

function isAbsent(list: readonly string[]): boolean {
  return list.length <= 1 && isMissing(list[0] ?? "");
}

function listIn(cell = ""): string[] {
  // An answer's several skills are a list within the list.
  const list = cell.replace(/^\[|\]$|['"]/g, "")
    .replace(/\[([^[\]]*)\]/g, (_, inner) => inner.split(/\s*,\s*/).join("|") || "-");
  return list.split(list.includes("~~") ? "~~" : /\s*[,;]\s*/.test(list) ? /\s*[,;]\s*/ : /\s+/)
    .filter(Boolean);
}

function failure({ name }: Table, { line }: SampleRow, cause: string): InputError {
  return new InputError(`${name}, line ${line}: ${cause}.`);
}
