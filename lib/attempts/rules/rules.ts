// How a table is understood: each step is a list of named rules, and the steps run in this order.
// What the user set comes first, then what a platform is known to write, then the general rules.
import { say, setting } from "../../text/message.ts";
import { headed, signedPlatform, wideExport } from "../platforms/platforms.ts";
import { PRACTICE_LAYOUTS } from "../practice.ts";
import { LAYOUTS } from "../reading.ts";
import type { Sheet } from "../sheet/sheet.ts";
import { findItems } from "./items.ts";
import { LAYOUT_RULES } from "./layout.ts";
import {
  followShuffledText,
  LONG_ID_RULES,
  OUTCOME_RULES,
  takeByPosition,
  takeFurtherSkills,
} from "./long.ts";
import { ORDER_RULES } from "./order.ts";
import { findOtherRows } from "./other-rows.ts";
import { askAboutWide } from "./questions.ts";
import { AS_SET, assignRoles, decide } from "./rule.ts";
import { STUDENT_FACT_RULES, WIDE_STUDENT_RULES } from "./students.ts";

const LONG_STEPS = [
  takeSettings,
  takeByPosition,
  takePlatformColumns,
  LONG_ID_RULES,
  followShuffledText,
  OUTCOME_RULES,
  takeFurtherSkills,
  STUDENT_FACT_RULES,
  ORDER_RULES,
];

const WIDE_STEPS = [
  takeSettings,
  takePlatformColumns,
  findOtherRows,
  WIDE_STUDENT_RULES,
  findItems,
  ORDER_RULES,
  askAboutWide,
  STUDENT_FACT_RULES,
];

const LONG_ONLY = [
  "correctColumn",
  "quizColumn",
  "bundleColumn",
  "outOfColumn",
  "keyColumn",
] as const;
const UNUSABLE = {
  long: ["items"],
  wide: ["itemColumn", ...LONG_ONLY],
  transposed: ["studentColumn", "groupColumn", "frequencyColumn", ...LONG_ONLY],
} as const;

/** Decides what the table's rows and columns hold. `known` is the layout, if the caller knows it. */
export function applyRules(sheet: Sheet, known?: "long"): void {
  [sheet.layout, sheet.found.layoutRule] = known ? [known] : decide(sheet, LAYOUT_RULES);
  const { layout, columns } = sheet;
  if (layout === "long") sheet.platform = signedPlatform(columns.map(({ key }) => key));
  if (layout === "wide") sheet.platform = wideExport(columns);
  const kind = sheet.table.layout ?? sheet.platform?.layout;
  if (sheet.options.overTimeIfPractice && kind && PRACTICE_LAYOUTS.includes(kind)) {
    sheet.settlePractice(`it is ${LAYOUTS[kind]}`);
  }
  for (const step of layout === "long" ? LONG_STEPS : WIDE_STEPS) {
    if (typeof step === "function") step(sheet);
    else assignRoles(sheet, step);
  }
}

function takeSettings(sheet: Sheet): void {
  const { options, layout, columns } = sheet;
  if (options.referenceGroup !== undefined && options.groupColumn === undefined) {
    throw sheet.error(
      say`a reference group needs the groups' column. Name it with ${setting("groupColumn")}.`,
    );
  }
  const unusable = UNUSABLE[layout].find((name) => options[name] !== undefined);
  if (unusable) throw sheet.error(say`${setting(unusable)} does not apply to ${LAYOUTS[layout]}.`);
  const items = options.items?.flatMap((choice) => sheet.chosen(choice)) ?? [];
  sheet.assign("answers", items.filter((column) => columns.includes(column)), AS_SET);
  const ids = layout === "transposed" ? options.itemColumn : options.studentColumn;
  sheet.assign("student", sheet.chosen(ids), AS_SET);
  sheet.assign("out-of", sheet.chosen(options.outOfColumn), AS_SET);
  const own = layout === "long"
    ? ["key", "item", "correct", "skill", "quiz", "bundle"] as const
    : [];
  for (const role of [...own, "group", "frequency", "weight", "time", "order"] as const) {
    sheet.assign(role, sheet.chosen(options[`${role}Column`]), AS_SET);
  }
}

function takePlatformColumns(sheet: Sheet): void {
  const { platform, columns, options } = sheet;
  if (!platform) return;
  const why = { rule: "platform", reason: "as the platform writes it" };
  if (!options.layout) sheet.found.layoutRule = { ...why, reason: "by its headings" };
  for (const role of ["student", "item", "unit", "correct", "order", "view"] as const) {
    if (sheet.one(role) || (role === "unit" && options.itemColumn !== undefined)) continue;
    const found = (platform.columns?.[role] ?? [])
      .flatMap((pattern) => headed(columns, pattern).slice(0, role === "unit" ? undefined : 1));
    sheet.assign(role, role === "order" && platform.order ? [platform.order] : found, why);
  }
  const { skip, items = [] } = platform;
  if (skip && !(skip.unless && options[skip.unless]) && (!skip.onlyIf || options[skip.onlyIf])) {
    const reason = `it marks ${skip.what}`;
    sheet.assign("filter", headed(columns, skip.column), { ...why, reason });
  }
  const marked = items.flatMap(({ column, outOf }) => outOf === 0 ? [] : column);
  if (!options.items) sheet.assign("answers", marked, why);
}
