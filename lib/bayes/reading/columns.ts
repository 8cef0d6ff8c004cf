import type { SampleRow, Table } from "../../tables/table.ts";
import { InputError } from "../../text/errors.ts";
import { say, sentences, setting } from "../../text/message.ts";
import { listed, quoted } from "../../text/wording.ts";
import { type CorpusOptions, type Field, findField } from "./fields.ts";

/** Where a table keeps each field; −1 where it has none. */
export interface Columns {
  /** Empty for a table without headings. */
  readonly headings: readonly string[];
  /** The texts start after this line. */
  readonly headingLine: number;
  readonly width: number;
  readonly text: number;
  /** Unheaded columns that hold the rest of a text. */
  readonly spill: readonly number[];
  readonly label: number;
  /** In place of `label`: a column of 0 and 1 for each class. */
  readonly indicators: readonly number[];
  readonly id: number;
  readonly split: number;
  /** What was guessed from the cells, for want of a known heading. */
  readonly guess?: string;
}

/** A title or notes may stand above the headings. */
export const HEADING_ROWS = 10;

export function findColumns({ name, sample }: Table, options: CorpusOptions): Columns {
  const least = Math.min(medianWidth(sample), 2);
  const wide = sample.filter(({ cells }) => cells.filter(Boolean).length >= least);
  const isNumber = (choice?: string): boolean => /^\d+$/.test(choice ?? "");
  const byName = {
    textColumn: isNumber(options.textColumn) ? undefined : options.textColumn,
    labelColumn: isNumber(options.labelColumn) ? undefined : options.labelColumn,
  };
  const named = wide.slice(0, HEADING_ROWS).find(({ cells }, at) =>
    findField(cells, "text", byName) >= 0 || (at === 0 && findField(cells, "label", byName) >= 0)
  );
  const [first, ...rest] = wide.slice(named ? wide.indexOf(named) : 0);
  if (first === undefined) {
    throw new InputError(`${name} has no rows with both a text and a label.`);
  }
  const all = [...first.cells.keys()];
  const cellsOf = (column: number): string[] => rest.map(({ cells }) => cells[column] ?? "");
  const [knownText, knownLabel, id, split] = (["text", "label", "id", "split"] as const)
    .map((field) => findColumn(first.cells, field, options));
  const asked = (knownText < 0 && options.textColumn) || (knownLabel < 0 && options.labelColumn);
  if (asked) {
    throw new InputError(`${name} has no column ${quoted(asked)}. It has ${listed(first.cells)}.`);
  }

  // Under blank headings at the end stands what spilled from a text with a separator in it.
  const width = first.cells.findLastIndex(Boolean) + 1;
  const free = all.slice(0, width).filter((column) =>
    ![knownText, knownLabel, id, split].includes(column)
  );
  const length = (column: number): number => cellsOf(column).join("").length;
  const text = knownText >= 0 ? knownText : free.toSorted((a, b) => length(b) - length(a))[0];
  if (text === undefined) throw new InputError(`${name} has no column of texts.`);

  // Labels repeat, and ids, dates and texts do not.
  const repeating = knownLabel >= 0 ? [] : free.filter((column) => {
    const kinds = new Set(cellsOf(column)).size;
    return column !== text && kinds > 1 &&
      (kinds <= rest.length / 2 || free.length <= 2 && kinds < rest.length);
  });
  const areIndicators = repeating.length > 1 &&
    repeating.every((column) => cellsOf(column).every((cell) => /^[01]?$/.test(cell)));
  const label = repeating.length === 1 ? repeating[0] : knownLabel;
  if (label < 0 && !areIndicators && !options.unlabelled) {
    throw new InputError(sentences(
      `${name}: cannot tell which column has the labels, among ${listed(first.cells)}.`,
      say`Head it "label", or give its name or number with ${setting("labelColumn")}.`,
    ));
  }

  // A heading is no label of a later row. With no labels to tell by, a numbered column has none.
  const hasHeadings = named !== undefined ||
    (label < 0 ? !isNumber(options.textColumn) : !cellsOf(label).includes(first.cells[label]));
  const called = (column: number): string =>
    hasHeadings ? quoted(first.cells[column]) : `column ${column + 1}`;
  const guesses = [
    ...knownText < 0 ? [`${called(text)} for the texts`] : [],
    ...label !== knownLabel && !options.unlabelled ? [`${called(label)} for the labels`] : [],
  ];
  return {
    headings: hasHeadings ? first.cells : [],
    headingLine: hasHeadings ? first.line : first.line - 1,
    width: first.cells.length,
    text,
    spill: hasHeadings && text === width - 1 ? all.slice(width) : [],
    label,
    indicators: areIndicators ? repeating : [],
    id,
    split,
    guess: guesses.length > 0 ? `${name}: took ${guesses.join(" and ")}.` : undefined,
  };
}

/** A column may be given by its number, as it must be where there are no headings. */
function findColumn(headings: readonly string[], field: Field, options: CorpusOptions): number {
  const found = findField(headings, field, options);
  const given = Number({ text: options.textColumn, label: options.labelColumn }[field as string]);
  // pandas heads unnamed columns 0, 1, 2, and those are names.
  const isNumbered = headings.slice(-2).every((heading, at, [first]) =>
    Number(heading) === Number(first) + at
  );
  const isPosition = Number.isInteger(given) && given >= 1 && given <= headings.length;
  return isPosition && !(isNumbered && found >= 0) ? given - 1 : found;
}

function medianWidth(sample: readonly SampleRow[]): number {
  const widths = sample.map(({ cells }) => cells.length).sort((a, b) => a - b);
  return widths[Math.floor(widths.length / 2)];
}
