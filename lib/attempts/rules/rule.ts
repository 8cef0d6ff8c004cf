import type { Reason } from "../reading.ts";
import type { Column } from "../sheet/column.ts";
import type { Role, Sheet } from "../sheet/sheet.ts";

type Find<Found> = (sheet: Sheet) => Found | false | undefined;

/** Rules for one decision, by name and in order. The first that finds something settles it. */
export type Rules<Found> = Record<string, readonly [reason: string, find: Find<Found>]>;

/** Rules that give columns their roles. One applies only while its role has no column. */
export type ColumnRules = Record<
  string,
  readonly [role: Role, reason: string, find: Find<Column | readonly Column[]>]
>;

export const AS_SET: Reason = { rule: "setting", reason: "as set" };

export function decide<Found>(sheet: Sheet, rules: Rules<Found>): [Found, Reason] {
  for (const [rule, [reason, find]] of Object.entries(rules)) {
    const found = find(sheet);
    if (found) return [found, { rule, reason }];
  }
  throw new Error("The last of the rules must always apply.");
}

export function assignRoles(sheet: Sheet, rules: ColumnRules): void {
  for (const [rule, [role, reason, find]] of Object.entries(rules)) {
    if (!sheet.one(role)) sheet.assign(role, [find(sheet) || []].flat(), { rule, reason });
  }
}
