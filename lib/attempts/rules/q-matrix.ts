import {
  describesStudent,
  HEADINGS,
  isUnnamed,
  looksLikeItem,
  roleOf,
} from "../../tables/headings.ts";
import { isMissing, isOutcome, parseMark } from "../cells/marks.ts";
import type { Column } from "../sheet/column.ts";
import type { Role, Sheet } from "../sheet/sheet.ts";
import { applyRules } from "./rules.ts";
import { studentCandidates } from "./students.ts";

/** A table of 0 and 1, with a row for each item or, if transposed, for each skill. */
export interface Grid {
  readonly ids: readonly Column[];
  readonly ticks: readonly Column[];
  readonly transposed: boolean;
}

const NUMBERED_SKILL = /^(skill|kc|attribute|concept|topic|tag)\d+$/;

/** Whether a cell says that an item needs a skill, or undefined if it says neither. */
export function parseTick(text: string): boolean | undefined {
  if (isMissing(text)) return false;
  if (/^[x×*•]$/i.test(text)) return true;
  return isOutcome(text) ? parseMark(text)!.earned === 1 : undefined;
}

/** The table's grid. One whose cells name skills has none, and its columns get their roles. */
export function findQMatrix(sheet: Sheet): Grid | undefined {
  const { layout, skillColumn } = sheet.options;
  const quiz = sheet.allNamed(HEADINGS.quiz).find((one) =>
    one.share((cell) => parseTick(cell) === undefined) > 0
  );
  const isTicked = (column: Column): boolean =>
    column.values.length === 0 || column.share((cell) => parseTick(cell) !== undefined) >= 0.5;
  const ticked = sheet.columns.filter((one) => one !== quiz && isTicked(one));
  const skill = sheet.named(...HEADINGS.skill) ??
    sheet.columns.find(({ heading }) => /^KC\s*\(/i.test(heading));
  const hasItem = sheet.options.itemColumn !== undefined || !!sheet.named(...HEADINGS.item);
  const hasStudent = !!sheet.named(...HEADINGS.studentId.filter((key) => key !== "id"));
  const headsItems = ticked.length > 1 && (skill !== undefined ||
    (ticked.every(({ heading }) => looksLikeItem(heading)) &&
      sheet.columns[0].share(looksLikeItem) === 0));
  const transposed = layout === "transposed" || (layout === undefined && !hasItem && headsItems);
  const numbered = sheet.columns.filter((one) => NUMBERED_SKILL.test(one.key) && !isTicked(one));
  // A grid may also have a column of topics, but then its ticks outnumber its other columns.
  const isGrid = ticked.length >= 2 && ticked.length >= sheet.columns.length / 2 && !hasStudent &&
    !(skill && sheet.named(...HEADINGS.key));
  const isList = layout === "long" || skillColumn !== undefined || numbered.length > 0 ||
    (skill ? !isGrid : sheet.columns.length === 2 && ticked.length === 0);
  if (isList && !transposed && layout !== "wide") return void findLists(sheet, numbered);
  const namesPeople = transposed && layout === undefined && skill === undefined &&
    studentCandidates(sheet).length > 0;
  if (
    hasStudent || namesPeople ||
    sheet.named(...HEADINGS.email, "lastname", "surname")?.share(isOutcome) === 0
  ) {
    throw sheet.error(
      `this holds students, but no skills: it is a file of answers, not a Q-matrix. ${sheet.listColumns()}`,
    );
  }
  const grid = findGrid(sheet, ticked, transposed ? skill : undefined, transposed, quiz);
  return quiz && !transposed && sheet.recurs(grid.ids)
    ? { ...grid, ids: [quiz, ...grid.ids] }
    : grid;
}

function findLists(sheet: Sheet, numbered: readonly Column[]): void {
  applyRules(sheet, "long");
  const { columns, header, body } = sheet;
  const isPair = columns.length === 2;
  const others = (taken: readonly Column[]): Column[] =>
    columns.filter((column) => !taken.includes(column));
  let item = isPair && !header.present ? [columns[0]] : sheet.all("item");
  const named = [...sheet.all("skill"), ...numbered];
  const lists = named.length === 0 && isPair ? others(item).slice(-1) : named;
  const fallback = others(lists).find(({ key }) => key === "id") ??
    others(lists).find((column) => isPair || ["", "name"].includes(column.key));
  if (item.length === 0 && fallback) item = [fallback];
  if (item.length === 0 || lists.length === 0) {
    const missing = item.length === 0 ? "item" : "skill";
    throw sheet.error(`the "${missing}" column is missing. ${sheet.listColumns()}`);
  }
  // A grid that was melted has a row for every item and skill, needed or not.
  const quiz = sheet.one("quiz");
  const rest = others([...item, ...lists, ...sheet.all("quiz")]).filter(({ heading }) =>
    !isUnnamed(heading)
  );
  const [items, skills] = [item[0].distinct.length, lists[0].distinct.length];
  const isMelted = rest.length === 1 && rest[0].holdsOutcomes && items < body.length &&
    items * skills >= body.length;
  if (quiz && sheet.recurs(item)) item = [quiz, ...item];
  const roles = { student: [], quiz: [], item, skill: lists, correct: isMelted ? rest : [] };
  for (const [role, columns] of Object.entries(roles)) sheet.assign(role as Role, columns);
}

function findGrid(
  sheet: Sheet,
  ticked: readonly Column[],
  skill: Column | undefined,
  transposed: boolean,
  quiz?: Column,
): Grid {
  const given = sheet.chosen(sheet.options.itemColumn);
  const [first] = sheet.columns;
  const labels = sheet.columns.filter((column) => column !== quiz).filter((column) =>
    !ticked.includes(column) || (column === first && sheet.header.present && column.heading === "")
  );
  const id = skill ??
    // "ID" may be short for a skill.
    sheet.allNamed([...HEADINGS.item, "id", "name"])
      .find((column) => column.values.length <= 2 || column.share(isOutcome) < 1) ??
    labels.find((column) => column.share(looksLikeItem) > 0.5) ??
    labels.find((column) => !column.countsRows && column.share((cell) => !parseMark(cell)) > 0.5) ??
    labels.find((column) => column === first && column.distinct.length === column.values.length);
  const ids = given.length > 0 ? given : id ? [id] : [];
  // A skill may be called "Sum" or "Count" too, so the cells must agree with the heading.
  const isTotal = (column: Column): boolean =>
    /^(total|sum|count|(total|n|number|numberof)skills)$/.test(column.key) &&
    (column.key.endsWith("skills") || column.share((cell) => parseTick(cell) !== undefined) < 1 ||
      sheet.rows.every((row) =>
        Number(parseTick(column.cells[row])) ===
          ticked.filter((one) => one !== column && !ids.includes(one) && parseTick(one.cells[row]))
            .length
      ));
  const isNote = (column: Column): boolean =>
    (sheet.header.present && column.heading === "") ||
    column === quiz || isTotal(column) ||
    (!ticked.includes(column) &&
      (describesStudent(column.heading) || roleOf(column.heading) !== undefined ||
        column.countsRows || column.share(parseMark) === 0));
  const ticks = sheet.columns.filter((column) => !ids.includes(column) && !isNote(column));
  if (ticks.length === 0) {
    throw sheet.error(
      `no skills were found. ${sheet.listColumns()} A Q-matrix has a column of 0 and 1 for each ` +
        'skill, or the columns "item" and "skill".',
    );
  }
  return { ids, ticks, transposed };
}
