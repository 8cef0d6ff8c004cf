// What a test committee may ask for besides the skills.
import type { Inspection } from "../../lib/server/jobs/inspect.ts";
import { READING_SETTINGS } from "../../lib/settings/reading.ts";
import { REVIEW_SETTINGS } from "../../lib/settings/review.ts";
import { type Field, fieldOf, type Option, select, type Values } from "./Fields.tsx";

export const CUT: Field = fieldOf("cut", REVIEW_SETTINGS.cut);

/** A reference belongs to one column's groups. */
export function withGroupColumn(values: Values, groupColumn: unknown): Values {
  return { ...values, groupColumn, referenceGroup: undefined };
}

/** Reading settings. A file with no column that could be groups gets none. */
export function groupFields(values: Values, inspection?: Inspection): Field[] {
  const named = (names: readonly string[] = []): Option[] => names.map((name) => [name, name]);
  const columns = named(inspection?.reading?.groupColumns);
  if (columns.length === 0 && values.groupColumn === undefined) return [];
  const column = {
    ...select("groupColumn", "Compare groups by", [[undefined, "No groups"], ...columns]),
    hint: "Also finds items that work differently in them.",
    write: withGroupColumn,
  };
  const groups = named(inspection?.groups?.toSorted());
  const reference = fieldOf("referenceGroup", READING_SETTINGS.referenceGroup, groups);
  return values.groupColumn === undefined ? [column] : [column, reference];
}
