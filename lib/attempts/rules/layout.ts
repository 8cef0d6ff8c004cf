import { HEADINGS, looksLikeItem } from "../../tables/headings.ts";
import { isShare } from "../cells/marks.ts";
import { signedPlatform } from "../platforms/platforms.ts";
import type { Sheet } from "../sheet/sheet.ts";
import { AS_SET, type Rules } from "./rule.ts";
import { studentCandidates } from "./students.ts";

type Found = Sheet["layout"] | false | undefined;

/** What a row is: an answer, a student or an item. */
export const LAYOUT_RULES: Rules<Sheet["layout"]> = {
  [AS_SET.rule]: [AS_SET.reason, asSet],
  "no headings": ["by what its columns hold", byCells],
  "platform": ["by its headings", byPlatform],
  "numbered items": ["by its headings", (sheet) => hasNumberedItems(sheet) && "wide"],
  "item column": ["a column names the items", (sheet) => hasItemColumn(sheet) && "long"],
  "log of skills": ["students recur beside skills", (sheet) => isLogOfSkills(sheet) && "long"],
  "no item column": ["no column names the items", () => "wide"],
};

function asSet({ options: { layout, items, itemColumn, correctColumn } }: Sheet): Found {
  return layout ?? (items ? "wide" : (itemColumn ?? correctColumn) !== undefined && "long");
}

/** A long table with no headings has two columns of ids, and then perhaps the outcomes. */
function byCells({ header, columns, columns: [, item, correct] }: Sheet): Found {
  if (header.present) return undefined;
  const isLong = columns.length === 2
    ? item.share(isShare) < 0.5
    : columns.length === 3 && item.share(isShare) < 0.9 && correct.share(isShare) > 0.5;
  return isLong ? "long" : "wide";
}

function byPlatform({ columns }: Sheet): Found {
  const platform = signedPlatform(columns.map(({ key }) => key));
  return platform && (platform.columns?.item ? "long" : "wide");
}

function hasNumberedItems({ columns }: Sheet): boolean {
  return columns.filter((one) => looksLikeItem(one.heading) && one.share(isShare) > 0.5).length > 1;
}

/** "Question" may also head a wide table's only item. */
function hasItemColumn(sheet: Sheet): boolean {
  const item = sheet.named(...HEADINGS.item);
  const outcome = sheet.named(...HEADINGS.correct, ...HEADINGS.choice);
  return !!item && (!!outcome || !item.holdsOutcomes || sheet.columns.length === 2);
}

function isLogOfSkills(sheet: Sheet): boolean {
  return !!sheet.named(...HEADINGS.skill) && !!sheet.named(...HEADINGS.correct)?.holdsOutcomes &&
    studentCandidates(sheet).some((columns) => sheet.recurs(columns));
}
