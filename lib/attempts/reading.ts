import type { Noticed } from "../notices/notice.ts";
import type { FileFacts } from "../tables/table.ts";
import { InputError } from "../text/errors.ts";
import type { Text } from "../text/message.ts";
import type { Attempts, QMatrix } from "./types.ts";

export const LAYOUTS = {
  "long": "a long table, one answer a row",
  "wide": "a wide table, one student a row",
  "transposed": "a wide table, one item a row",
  "moodle": "a Moodle grades report",
  "canvas": "a Canvas student analysis",
  "google-forms": "a Google Forms quiz",
  "assistments": "an ASSISTments log",
  "datashop": "a DataShop student-step table",
  "riiid": "a Riiid log",
  "moodle-responses": "a Moodle responses report",
  "canvas-new-quizzes": "a Canvas New Quizzes student analysis",
  "canvas-gradebook": "a Canvas gradebook",
  "microsoft-forms": "a Microsoft Forms quiz",
  "blackboard": "Blackboard's test results",
  "zipgrade": "a ZipGrade export",
  "gradescope": "a Gradescope export",
  "d2l-gradebook": "a D2L gradebook",
  "blackboard-gradebook": "a Blackboard gradebook",
  "junyi": "a Junyi Academy log",
  "kahoot": "a Kahoot report",
  "d2l": "D2L's attempt details",
  "prairielearn": "a PrairieLearn export",
  "sequences": "a log of sequences, one for each student",
  "strings": "a string of answers for each student",
};

/** What a column can be used for. `answers` is a wide table's column for one item. */
export const USES = {
  "student": "Students",
  "item": "Items",
  "correct": "Outcomes",
  "answers": "Answers",
  "out-of": "Full marks",
  "key": "Key",
  "choice": "Choices",
  "skill": "Skills",
  "quiz": "Quizzes",
  "bundle": "Bundles",
  "weight": "Weights",
  "order": "Order",
  "time": "Times",
  "name": "Names",
  "group": "Groups",
  "frequency": "Frequencies",
  "filter": "Row kind",
  "unused": "Not used",
};

export type Layout = keyof typeof LAYOUTS;
export type ColumnUse = keyof typeof USES;

/** Why something was read as it was: a rule's name, and a phrase to show. */
export interface Reason {
  readonly rule: string;
  readonly reason: string;
}

export interface ColumnReading extends Partial<Reason> {
  readonly heading: string;
  readonly use: ColumnUse;
}

export interface LeftOut {
  readonly count: number;
  /** What was left out and why, worded to follow the count: `rows with no student id`. */
  readonly what: string;
}

/** The counts that are above 0, each worded for its number. */
export function leftOutOf(counts: ReadonlyMap<string, number>): LeftOut[] {
  return [...counts].filter(([, count]) => count > 0).map(([what, count]) => ({
    count,
    what: count === 1 ? what.replace(/s\b/, "").replace(/^(\w+ that \w+)/, "$1s") : what,
  }));
}

/** How a file was read, as plain JSON. */
export interface Reading extends FileFacts {
  /** Counting from 1; 0 if the table has no headings. */
  readonly headerRow: number;
  layoutRule?: Reason;
  readonly columns: readonly ColumnReading[];
  /** The first few rows under the headings, with long cells cut short. */
  readonly preview: readonly (readonly string[])[];
  /** The rows under the headings that are not empty. */
  readonly rows: number;
  readonly leftOut: readonly LeftOut[];
  /** The headings of the columns that could be given as `groupColumn`. */
  groupColumns?: readonly string[];
  /** Each file, if there were several. The columns and the preview are then the first one's. */
  readonly files?: readonly { name: string; layout: Layout; students: number; items: number }[];
  /** The first and the last date, in UTC, as ISO 8601 writes them. */
  dates?: { readonly first: string; readonly last: string };
  /** How many answers were to an item that their student had answered before, if all were kept. */
  repeatsKept?: number;
  /** Under `overTimeIfPractice`: why the file was read over time, or null for a test. */
  practice?: string | null;
}

export interface ReadResult extends Noticed {
  readonly responses: Attempts;
  readonly layout: Layout;
  /** The items' skills, if the file carries them. */
  readonly q?: QMatrix;
  /** Each of a DataShop file's KC models, if it has several. `q` is the fullest. */
  readonly skillMaps?: readonly { readonly name: string; readonly q: QMatrix }[];
  /** For each item, its id in DataShop, if the file has it. */
  readonly stepIds?: readonly (string | undefined)[];
  /** The students who are in the file, but not in `responses`, since they answered nothing. */
  readonly unanswered?: readonly string[];
  readonly reading: Reading;
}

/** A table that was opened but not understood. A form can show `reading` and ask for settings. */
export class TableError extends InputError {
  constructor(message: Text, readonly reading: Reading) {
    super(message);
  }
}
