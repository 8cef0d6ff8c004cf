// What a file cannot settle by itself.
import type { Settings } from "./setting.ts";
import {
  listOf,
  lookup,
  matching,
  number,
  oneOf,
  orWord,
  text,
  toggle,
  type Value,
  whole,
} from "./values.ts";

/** A column's heading, or its position counting from 1. `quiz+question` joins two for an id. */
export type ColumnChoice = string | number;

/** The right choice by item id, or in the items' order. `A|C` accepts either. */
export type Key = Readonly<Record<string, string>> | readonly string[];

const NAME_OR_POSITION: Value<ColumnChoice> = {
  ...text("NAME"),
  takes: "a name, or a position from 1",
  accepts: (value): value is ColumnChoice => typeof value === "string" || whole(1).accepts(value),
};

const COLUMN = { ...NAME_OR_POSITION, isColumn: true };

const NAMED_DELIMITERS = new Map([["tab", "\t"], ["\\t", "\t"], ["space", " "]]);

const DELIMITER: Value<string> = {
  ...matching("CHAR", /^[\t !#-/:-@[-`{-~]$/, "one punctuation mark, tab or space"),
  parse: (typed) => NAMED_DELIMITERS.get(typed) ?? typed,
  choices: [[",", "Commas"], [";", "Semicolons"], ["\t", "Tabs"], [" ", "Spaces"], ["|", "Bars"]],
};

const KEY: Value<Key> = {
  ...lookup("the right choices, in order or by item"),
  placeholder: "KEY",
  fromFile: "or typed",
  parse: parseKey,
};

/** Reads a key as typed: `B,D,A` in the items' order, or `q1=B,q2=D`. */
export function parseKey(typed: string): Key {
  const parts = typed.split(/[,\t]/).map((part) => part.trim());
  const pairs = parts.map((part) => /^(.+?)\s*=\s*(.+)$/.exec(part)?.slice(1));
  return pairs.every((pair) => pair !== undefined) ? Object.fromEntries(pairs) : parts;
}

/** How any file opens as a table. */
export const TABLE_SETTINGS = {
  sheet: { value: NAME_OR_POSITION, label: "Sheet", help: "A workbook's sheet" },
  delimiter: {
    value: DELIMITER,
    label: "Cells are separated by",
    help: "What separates cells, such as ; or tab",
  },
  encoding: {
    value: text("NAME"),
    label: "Encoding",
    help: "The text's encoding, such as shift_jis",
  },
} satisfies Settings;

/** Where the students and the items are. */
export const PAIR_SETTINGS = {
  layout: {
    value: oneOf("KIND", {
      long: "Long: an answer a row",
      wide: "Wide: a student a row",
      transposed: "Transposed: an item a row",
    }),
    label: "Layout",
    help: "What a row holds",
  },
  headerRow: {
    value: whole(0),
    label: "Row with the headings",
    help: "0 if there are no headings",
  },
  studentColumn: { value: COLUMN, label: "Student column", help: "The students' ids" },
  itemColumn: { value: COLUMN, label: "Item column", help: "The items' ids, in a long table" },
  items: {
    value: listOf(COLUMN),
    label: "Columns that hold answers",
    help: "The columns of a wide table that are items",
  },
  ignore: { value: listOf(COLUMN), label: "Columns to pass over", help: "Columns to pass over" },
  ...TABLE_SETTINGS,
} satisfies Settings;

export const READING_SETTINGS = {
  ...PAIR_SETTINGS,
  correctColumn: { value: COLUMN, label: "Outcome column", help: "The outcomes, in a long table" },
  skillColumn: { value: COLUMN, label: "Skill column", help: "The items' skills, in a long table" },
  quizColumn: { value: COLUMN, label: "Quiz column", help: "Each row's quiz, in a long table" },
  quizItems: {
    value: oneOf("HOW", { same: "The same item", separate: "Different items" }),
    label: "Q1 in two quizzes is",
    help: "Whether an id in several quizzes or files is one item",
  },
  same: {
    value: lookup("pairs of ids that are one student"),
    label: "Ids that are one student",
    help: "A file with two ids of one student on each row",
  },
  bundleColumn: {
    value: COLUMN,
    label: "Bundle column",
    help: "Each item's passage, in a long table",
  },
  outOfColumn: {
    value: COLUMN,
    label: "Full marks column",
    help: "Each row's full marks, in a long table",
  },
  keyColumn: {
    value: COLUMN,
    label: "Key column",
    help: "Each row's right choice, in a long table",
  },
  weightColumn: { value: COLUMN, label: "Weight column", help: "How much each answer counts" },
  frequencyColumn: {
    value: COLUMN,
    label: "Frequency column",
    help: "How many students gave each row",
  },
  orderColumn: {
    value: COLUMN,
    label: "Attempt or time column",
    help: "What puts repeated answers in order",
  },
  timeColumn: { value: COLUMN, label: "Date column", help: "When each answer was given" },
  groupColumn: { value: COLUMN, label: "Group column", help: "The students' groups, to compare" },
  referenceGroup: {
    value: text("NAME"),
    label: "Reference group",
    help: "The group to compare the others with",
    usual: "The first in the file",
  },
  attempt: {
    value: oneOf("WHICH", { first: "The first", last: "The last", all: "All" }),
    label: "Of repeated answers, count",
    help: "Which of a student's answers to one item counts",
    usual: "The first, or all in practice",
  },
  blank: {
    value: oneOf("AS", { missing: "Not asked", wrong: "Wrong" }),
    label: "A blank means",
    help: "What an unanswered item is",
    usual: "No marks, if the file shows that it was asked",
  },
  missing: {
    value: listOf(text("CODE")),
    label: "Codes for no answer",
    help: "Further codes for no answer, such as 9,-1",
    usual: "None",
  },
  pass: {
    value: number(0.001, 1, "SHARE"),
    label: "Share of marks that is right",
    help: "Makes marks right or wrong: 0.5 counts half marks as right",
    usual: "Keep the marks",
  },
  outOf: {
    value: orWord(number(0.001), "highest"),
    label: "Full marks",
    help: "Full marks: a number, or highest for each item's highest mark",
  },
  key: {
    value: KEY,
    label: "Answer key",
    help: "The right choices, or corrections to the file's: B,D,A in order, q1=B,q2=D, or a file",
  },
  dates: {
    value: oneOf("ORDER", {
      "day-first": "Day first",
      "month-first": "Month first",
      "year-first": "Year first",
    }),
    label: "Order of dates",
    help: "How to read 03/04/2025, where no date in the file tells",
  },
  scaffolding: {
    value: toggle("Keep"),
    label: "ASSISTments scaffolding",
    help: "Keep ASSISTments' scaffolding problems",
    usual: "Leave out",
  },
} satisfies Settings;

/** Where a file of texts has them, and their labels. */
export const CORPUS_SETTINGS = {
  textColumn: {
    value: text("NAME"),
    label: "Text column",
    help: "The column or key with the texts",
  },
  labelColumn: {
    value: text("NAME"),
    label: "Label column",
    help: "The column or key with the labels",
  },
  labelSeparator: {
    value: text("CHAR"),
    label: "Label separator",
    help: "What parts a text's labels",
  },
} satisfies Settings;
