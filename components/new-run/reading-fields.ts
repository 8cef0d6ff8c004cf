import type { Reading } from "../../lib/attempts/reading.ts";
import { READING_SETTINGS, TABLE_SETTINGS } from "../../lib/settings/reading.ts";
import type { Setting } from "../../lib/settings/setting.ts";
import { columnOptions, headingsOf, listFields } from "./corrections.ts";
import { type Field, fieldOf, type Option, type Values } from "./Fields.tsx";
import { withGroupColumn } from "./review-fields.ts";

/** The settings that correct how a file is read. Those about columns need it to have opened. */
export function readingFields(reading?: Reading, values: Values = {}): Field[] {
  const columns = reading && columnOptions(headingsOf(reading.columns));
  const isWorkbook = reading?.format === "xlsx";
  return Object.entries<Setting>(READING_SETTINGS).flatMap(([key, entry]): Field | Field[] => {
    if (key === "items") return reading ? listFields(reading.columns) : [];
    // The first stands with `items`, and the second with the groups.
    if (key === "ignore" || key === "referenceGroup") return [];
    if (key === "sheet") {
      const sheets = reading?.sheets?.map((name): Option => [name, name]) ?? [];
      return isWorkbook || values.sheet ? fieldOf(key, entry, sheets) : [];
    }
    if (key in TABLE_SETTINGS && isWorkbook && !values[key]) return [];
    if (!entry.value.isColumn) return fieldOf(key, entry);
    if (columns === undefined) return [];
    return {
      ...fieldOf(key, entry, columns),
      ...key === "groupColumn" && { write: withGroupColumn },
    };
  });
}
