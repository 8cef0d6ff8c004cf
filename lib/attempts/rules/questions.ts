// Where no rule is sure, the table is refused with the setting that would settle it.
import {
  describesStudent,
  HEADINGS,
  looksLikeItem,
  namesResult,
  roleOf,
} from "../../tables/headings.ts";
import { say, sentences, setting } from "../../text/message.ts";
import { counted } from "../../text/wording.ts";
import { isOutcome, parseNumber } from "../cells/marks.ts";
import { type Column, idAt, type WideItem } from "../sheet/column.ts";
import type { Sheet } from "../sheet/sheet.ts";
import type { Pairs } from "../types.ts";
import { adviceFor, KEY_ADVICE } from "./advice.ts";
import { type Expected, plainItems } from "./plain-items.ts";

const SMALLEST_CLASS = 5;
const MANY = 10;
/** A long table may have this many numbered columns of 0 and 1 beside its outcomes. */
const MOST_FLAGS = 4;
/** With more columns than this and a row for each item, students may be among the columns. */
const LONG_TABLE_COLUMNS = 8;
const [WIDE, TRANSPOSED] = [setting("layout", "wide"), setting("layout", "transposed")];
const [STUDENT, ITEM, CORRECT] = ["student", "item", "correct"].map((r) => setting(`${r}Column`));
const LONG_ADVICE =
  say`If each row is one answer, name its columns with ${STUDENT}, ${ITEM} and ${CORRECT}.`;

/** Refuses a long table that lacks one of these columns, or could have either of two for it. */
export function askAboutLong(sheet: Sheet, needed: ("student" | "item" | "correct")[]): void {
  const skill = sheet.one("skill");
  const items = sheet.one("item")?.distinct.length ?? Infinity;
  if (skill && !sheet.options.skillColumn && skill.distinct.length >= Math.max(MANY, 3 * items)) {
    askForItemColumn(
      sheet,
      `${counted(items, "item")} for ${counted(skill.distinct.length, "skill")}`,
    );
  }
  if (skill && !sheet.one("item")) {
    sheet.assign("item", [skill], { rule: "skills as items", reason: "no column names the items" });
    const taken = "No column names the items, so each skill counts as one.";
    sheet.warn("skills-as-items", say`${taken} If one does, give it with ${ITEM}.`);
  }
  const hasKey = sheet.named(...HEADINGS.key) !== undefined;
  const isGrid = !sheet.one("correct") &&
    (hasKey || sheet.columns.filter((column) => column.holdsOutcomes).length > 1);
  const isWide = sheet.columns.length > LONG_TABLE_COLUMNS && !sheet.recurs(sheet.all("item"));
  if (!sheet.one("student") && (isGrid || isWide)) {
    const kind = hasKey ? ", with its key" : isGrid ? ", as in a Q-matrix" : "";
    const cause = `each row is an item${kind}.`;
    throw sheet.error(say`${cause} If the columns are students, use ${TRANSPOSED}.`);
  }
  if (!sheet.one("student") && isOneLearner(sheet)) {
    const taken = "No column names the students, so the file is one student's.";
    sheet.warn("one-student", say`${taken} If one does, give it with ${STUDENT}.`);
    needed = needed.filter((role) => role !== "student");
  }
  for (const role of needed) {
    const [column, remedy] = [sheet.one(role), setting(`${role}Column`)];
    if (column === undefined) {
      const cause = `the "${role}" column is missing. ${sheet.listColumns()}`;
      throw sheet.error(say`${cause} Name it with ${remedy}.`);
    }
    const twin = column.key && sheet.options[`${role}Column`] === undefined &&
      sheet.named(column.key);
    if (twin && twin.cells.some((cell, row) => cell !== column.cells[row])) {
      const both = `columns ${column.index + 1} and ${twin.index + 1}`;
      throw sheet.error(say`${both} share a heading. Give one's number with ${remedy}.`);
    }
  }
}

/** Refuses a log in which everyone answers one item again and again. */
export function askAboutOneItem(sheet: Sheet, { studentIds, itemIds }: Pairs): void {
  const { rows } = sheet.reading();
  if (itemIds.length === 1 && rows >= Math.max(MANY, 2 * studentIds.length)) {
    askForItemColumn(sheet, "1 item");
  }
}

/** Refuses a column of items that only its heading spoke for. */
function askForItemColumn(sheet: Sheet, found: string): void {
  const item = sheet.one("item");
  if (item?.why?.rule !== "named item" || sheet.table.layout) return;
  const cause = `${item.label} gives only ${found}. ${sheet.listColumns()}`;
  throw sheet.error(say`${cause} Name the items' column with ${ITEM}.`);
}

/** A log in time order, in which no column could be the students'. */
function isOneLearner(sheet: Sheet): boolean {
  return !!sheet.one("order") &&
    !sheet.free.some(({ heading, distinct: { length } }) =>
      !namesResult(heading) && length > 1 && length <= sheet.rows.length / 2
    );
}

/** Refuses a wide table with too few items, offering only a setting under which it would have more. */
export function askForItems(sheet: Sheet, items: WideItem[], free: readonly WideItem[]): void {
  const { key, outOf, layout } = sheet.options;
  const areNamed = items.some(({ id }) => looksLikeItem(id));
  // Columns in which a whole class has 0 are counts of something that never happened.
  const areCounts = !key && !areNamed && sheet.rows.length >= SMALLEST_CLASS &&
    items.every(({ column }) => column.distinct.every((cell) => parseNumber(cell) === 0));
  if (!areCounts && items.length >= (layout || areNamed ? 1 : 2)) return;
  const lacksMarks = !key && sheet.platform?.lacksMarks;
  if (lacksMarks) {
    const remedy = say`Or give the right choices with ${setting("key")}.`;
    throw sheet.error(say`these are choices, not marks. ${lacksMarks} ${remedy}`);
  }
  const under = (expected: Expected): Column[] =>
    plainItems(sheet, free, expected).flatMap(({ item, isItem }) => isItem ? item.column : [])
      .filter(({ distinct, values: { length } }) =>
        length > 0 && (expected === "marks" || distinct.length <= Math.max(4, length / 2))
      );
  // Beside a column of outcomes, the others that have few values are ids.
  const ids = new Set(sheet.rows.map((row) => idAt(sheet.all("student"), row)));
  const isLong = (!ids.has("") && ids.size <= sheet.rows.length / 2) || sheet.columns
    .some((one) => roleOf(one.heading) === "correct" && one.share(isOutcome) > 0.9);
  const marks = outOf ? [] : under("marks");
  const advice = !key && !isLong &&
    (marks.length > 1 ? adviceFor(sheet, marks) : under("choices").length > 1 && KEY_ADVICE);
  const cause = isLong || (items.length === 1 && !advice)
    ? 'the "item" column is missing.'
    : "no columns hold right and wrong answers.";
  throw sheet.error(sentences(cause, sheet.listColumns(), advice, LONG_ADVICE));
}

/** Refuses a table that reads as wide only by accident. */
export function askAboutWide(sheet: Sheet): void {
  const { options, items, header, columns: [first] } = sheet;
  if (sheet.platform || options.layout || options.items) return;
  const texts = items.filter(({ column }) =>
    column.share((cell) => /\p{L}../u.test(cell) && !isOutcome(cell)) > 0.5
  );
  if (!header.present && !sheet.key && texts.length > 0) {
    throw sheet.error(say`the table has no headings. ${LONG_ADVICE} Give each one's number.`);
  }
  const student = sheet.all("student");
  const ids = sheet.body.map((_, row) => idAt(student, row));
  const named = items.filter(({ id }) => looksLikeItem(id)).length;
  if (named === 0 && ids.every(looksLikeItem)) {
    const remedies = say`Use ${TRANSPOSED} if they are, or ${WIDE}.`;
    throw sheet.error(say`the rows are named like items. ${remedies}`);
  }
  const unknown = sheet.free.filter((one) => !describesStudent(one.heading) && one.values.length);
  const repeats = student.length > 0
    ? new Set(ids).size <= ids.length / 2 && !sheet.one("order") && !options.attempt
    : unknown.includes(first) && unknown.length > 1;
  const numbered = items.filter(({ id }) => /\d/.test(id)).length;
  const areItems = named === items.length || numbered > Math.max(MOST_FLAGS, 0.8 * items.length);
  if (repeats && unknown.length > 0 && !areItems) {
    const remedies = say`${LONG_ADVICE} Otherwise use ${WIDE}.`;
    throw sheet.error(say`students seem to have many rows each. ${remedies}`);
  }
  const isNestedJson = header.line === 0 && header.present && first.heading === "";
  if (isNestedJson && named === 0) {
    const taken = "The outer keys were taken as students.";
    sheet.warn("outer-keys", say`${taken} If they are items, use ${TRANSPOSED}.`);
  }
  if (student.length === 0) {
    sheet.warn("numbered-students", "No column names the students, so they are numbered.");
  }
}
