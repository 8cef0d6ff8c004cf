// How wide exports head their questions. These hold in whatever language the export is in.
import { isUnnamed } from "../../tables/headings.ts";
import { parseNumber } from "../cells/marks.ts";
import { type Column, itemFromHeading, SLASHED_MARKS, type WideItem } from "../sheet/column.ts";

/** What the shape of a table's headings says. */
export interface Shape {
  readonly items: readonly WideItem[];
  /** Where to find the student if no heading that we know names one. */
  readonly student?: readonly Column[];
  readonly order?: Column;
  /** The columns before the grade, which Moodle's rows of averages leave empty. */
  readonly details?: readonly Column[];
  /** A column that is filled once an attempt is finished. */
  readonly finished?: Column;
}

export type ShapeFinder = (columns: readonly Column[]) => Shape | undefined;

const MARK_IN_CELL = /^(?:-+|-?[\d.,]+) ?\/ ?([\d.,]+)$/;
const ASKS_NAME = /\b(name|nom|nombre|nome|naam|namn|navn|student (id|number))\b/i;

/** Perhaps `Grade/10.00`, then `Q. 1 /1.67` and so on, as Moodle writes. */
export function gradeThenQuestions(columns: readonly Column[]): Shape | undefined {
  const slashed = columns.filter(({ heading }) => SLASHED_MARKS.test(heading));
  // A total has no space before its slash, where a question has.
  const isSpaced = ({ heading }: Column): boolean => /\s\/[^/]*$/.test(heading);
  const totals = slashed.filter(({ heading }) => /^\P{N}+\/\s*[\d.,]+$/u.test(heading));
  // "Q. B /1.00" has no digit either, but it starts as another question does.
  const startOf = ({ heading }: Column): string => heading.split(" ")[0];
  const grade = totals.find((column) => !isSpaced(column)) ??
    totals.find((one) =>
      !slashed.some((other) => other !== one && startOf(other) === startOf(one))
    );
  const hasSections = grade && !isSpaced(grade) && slashed.some(isSpaced);
  const items = slashed.filter((column) => column !== grade && (!hasSections || isSpaced(column)))
    .map(itemFromHeading).filter(({ outOf }) => outOf !== undefined);
  const first = grade ??
    slashed.find(({ heading }) => /^\p{L}\. \S+ \/\d+[.,]\d\d$/u.test(heading));
  if (items.length === 0 || first === undefined) return undefined;
  // An index before them, or a teacher's own columns after the marks, may be filled in any row.
  const details = columns.filter((column) =>
    !slashed.includes(column) && !isUnnamed(column.heading) &&
    (column.index < first.index || slashed[0] === columns[0])
  );
  return {
    items,
    student: details.slice(0, 2).filter((column) => !holdsTimes(column)),
    order: details.find(holdsTimes),
    details,
    finished: grade,
  };
}

/** `1234: text` over the choices and then the points possible over the marks, as Canvas writes. */
export function pointsAfterQuestions(columns: readonly Column[]): Shape | undefined {
  const items = columns.flatMap((choice, at) => {
    const id = /^(\d+):(\s|$)/.exec(choice.heading)?.[1];
    const column = columns[at + 1];
    // pandas tells repeated headings apart by writing 1.0, 1.0.1, 1.0.2.
    const outOf = parseNumber(column?.heading.replace(/^(\d+\.\d+)\.\d+$/, "$1") ?? "");
    const wording = choice.heading.replace(/^\d+:/, "");
    return id === undefined || Number.isNaN(outOf) ? [] : [{ id, column, outOf, choice, wording }];
  });
  if (items.length === 0) return undefined;
  const details = columns.filter(({ index }) => index < items[0].column.index - 1);
  const student = details.slice(1, 2).filter(({ key }) => key.startsWith("id"));
  const order = columns.find(({ key }) => key === "attempt") ?? details.find(holdsTimes);
  return { items, student, order };
}

/** `text` over the choices and `text [Score]` over cells like `2.00 / 2`, as Google Forms writes. */
export function scoresInBrackets(columns: readonly Column[]): Shape | undefined {
  const items = columns.flatMap((column) => {
    const id = /^(.*\S)\s*\[[^[\]]+\]$/s.exec(column.heading)?.[1];
    if (id === undefined) return [];
    const choice = columns.findLast(({ heading, index }) => heading === id && index < column.index);
    const marks = column.cells.flatMap((cell) => MARK_IN_CELL.exec(cell)?.[1] ?? []);
    const isScore = /\[score\]$/i.test(column.heading) ||
      (choice !== undefined && marks.length > 0.5 * column.cells.filter(Boolean).length);
    const isUnmarked = marks.length > 0 && marks.every((mark) => parseNumber(mark) === 0);
    return isScore ? [{ id, column, choice, outOf: isUnmarked ? 0 : undefined }] : [];
  });
  if (items.length === 0) return undefined;
  const student = items.flatMap(({ id, outOf, choice }) =>
    outOf === 0 && ASKS_NAME.test(id) ? choice ?? [] : []
  );
  const order = columns.find(holdsTimes);
  return { items, student, order };
}

/** The columns whose headings fit a pattern, which may capture an `id` and an `outOf`. */
export function headedLike(pattern: RegExp): ShapeFinder {
  return (columns) => {
    const items = columns.flatMap((column) => {
      const match = pattern.exec(column.heading.normalize("NFKC"));
      const { id = column.heading, outOf } = match?.groups ?? {};
      return match ? [{ id, column, ...outOf && { outOf: parseNumber(outOf) } }] : [];
    });
    return items.length > 0 ? { items } : undefined;
  };
}

function holdsTimes(column: Column): boolean {
  return column.share((cell) => /\d:\d\d/.test(cell)) > 0.5 && column.holdsDates;
}
