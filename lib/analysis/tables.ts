// A model as tables: which it has, and why not the others.
import { isShared, NO_ANSWERS_HERE } from "../models/answer-summary.ts";
import { withMastery } from "../models/learning/mastery.ts";
import { isLearning } from "../models/methods.ts";
import type { SkillModel } from "../models/model.ts";
import { notice, noticed } from "../notices/notice.ts";
import { REVIEW_SETTINGS } from "../settings/review.ts";
import { checkSettings } from "../settings/setting.ts";
import { InputError } from "../text/errors.ts";
import { say, setting, type Text } from "../text/message.ts";
import { checkDates } from "./learning/dates.ts";
import { LEARNING_TABLES } from "./learning/tables.ts";
import { whyNoCut } from "./scores/mastery.ts";
import { COMMON_TABLES } from "./tables/common.ts";
import { ITEM_TABLES } from "./tables/items.ts";
import { TableCache } from "./tables/cache.ts";
import { SKILL_TABLES } from "./tables/skills.ts";
import { STUDENT_TABLES } from "./tables/students.ts";
import {
  type ModelTable,
  type Rows,
  type TableOptions,
  type TableSource,
  tidy,
} from "./tables/table.ts";

export { type ModelTable, type TableOptions, tidy };

const OF_TESTS = /* @__PURE__ */ Object.assign({}, STUDENT_TABLES, ITEM_TABLES, SKILL_TABLES);
const ALL = /* @__PURE__ */ Object.assign({}, COMMON_TABLES, LEARNING_TABLES, OF_TESTS);

const FOR_TESTS = say`It is for a test, in which students do not change. Train with ${
  setting("method", "marginal")
} for it.`;
const FOR_LEARNING = say`It is for a model of learning. Train with ${
  setting("method", "tracing")
} for it.`;

const OF_ITEMS_ALONE = ["items", "q", "skill-parameters"];

export type TableName = keyof typeof ALL;

export const TABLE_NAMES = /* @__PURE__ */ Object.keys(ALL) as readonly TableName[];

/** What each table holds. */
export const TABLES = /* @__PURE__ */ Object.fromEntries(
  /* @__PURE__ */ TABLE_NAMES.map((name) => [name, ALL[name].holds]),
) as Readonly<Record<TableName, string>>;

/** One of a model's tables, with numbers to six significant digits. */
export function modelTable(
  model: SkillModel,
  name: TableName,
  options: TableOptions = {},
): ModelTable {
  const made = sharedTable(model, name, options, new TableCache(options.cut));
  const unused = options.cut !== undefined && whyCutIsUnused(name);
  if (!unused) return made;
  return { ...made, ...noticed([notice("unused-setting", "warning", unused), ...made.notices]) };
}

export function whyCutIsUnused(name: TableName): Text | undefined {
  if (name === "mastery" || name === "decisions") return undefined;
  return say`${setting("cut")} goes with the tables mastery and decisions.`;
}

/** The same, for one of several tables that can share their passes over the students. */
export function sharedTable(
  model: SkillModel,
  name: TableName,
  options: TableOptions,
  cache: TableCache,
): ModelTable {
  if (!TABLE_NAMES.includes(name)) {
    throw new InputError(`There is no table "${name}". There are ${TABLE_NAMES.join(", ")}.`);
  }
  checkSettings(REVIEW_SETTINGS, { ...options, method: model.method });
  model = withMastery(model, options.mastery);
  const source = sourceOf(model, name, options);
  if (!isSource(source)) throw new InputError(say`There is no table "${name}" here. ${source}`);
  const noCut = options.cut !== undefined && whyNoCut(model);
  if (noCut) throw new InputError(noCut);
  if (options.date === undefined || source.takesDate) return source.make(model, options, cache);
  checkDates(model);
  const made = source.make(model, options, cache);
  const undated = "This table takes no date. For what is kept by one, see student-skills.";
  return { ...made, ...noticed([notice("unused-setting", "warning", undated), ...made.notices]) };
}

/** The tables that apply to a model. */
export function tablesFor(model: SkillModel, options: TableOptions = {}): TableName[] {
  return TABLE_NAMES.filter((name) => isSource(sourceOf(model, name, options)));
}

/** The tables that a model like this one can have. */
export function tablesOfItsKind(model: SkillModel): TableName[] {
  const own = isLearning(model) ? LEARNING_TABLES : OF_TESTS;
  return TABLE_NAMES.filter((name) => name in COMMON_TABLES || name in own);
}

/** A table's source, or the reason why this model has none. */
function sourceOf(model: SkillModel, name: TableName, options: TableOptions): TableSource | Text {
  const [own, other] = isLearning(model) ? [LEARNING_TABLES, FOR_TESTS] : [OF_TESTS, FOR_LEARNING];
  const sources: Partial<Record<TableName, TableSource>> = { ...COMMON_TABLES, ...own };
  const source = sources[name];
  if (source && isShared(model) && !OF_ITEMS_ALONE.includes(name)) {
    return `${NO_ANSWERS_HERE} The table needs the full model.`;
  }
  return source ? source.whyNot?.(model, options) ?? source : other;
}

function isSource(found: TableSource | Text): found is TableSource {
  return typeof found === "object" && "make" in found;
}

/** The headings and then the rows, as the CSV writer takes them. */
export function* withHeadings({ columns, rows }: ModelTable): Rows {
  yield columns;
  yield* rows;
}
