// How `export` recognises what it wrote before.
import { modelTable, type TableName, type TableOptions, tablesFor } from "../../analysis/tables.ts";
import type { SkillModel } from "../../models/model.ts";
import { withTables } from "../../tables/open.ts";
import { readBytes } from "../files.ts";
import type { FileKind } from "../replacing.ts";

/** Later columns vary with the model: its groups, its marks, its number of skills. */
const COMPARED_HEADINGS = 3;

export const WORKBOOK_FILE: FileKind = {
  name: "a workbook that was exported",
  recognises: async (start, path) =>
    start.startsWith("PK") &&
    String(await headingsIn(await readBytes(path))) === "sheet,holds,notes",
};

/** A CSV file that begins as one of the model's tables does. The likeliest is tried first. */
export function tableFile(model: SkillModel, name: TableName, options: TableOptions): FileKind {
  return {
    name: "one of this model's tables",
    async recognises(start): Promise<boolean> {
      const firstLine = start.slice(0, start.indexOf("\n") + 1);
      const headings = await headingsIn(new TextEncoder().encode(firstLine));
      return headings.length > 1 &&
        [name, ...tablesFor(model, options)].some((table) =>
          modelTable(model, table, options).columns.slice(0, COMPARED_HEADINGS)
            .every((heading, at) => heading === (headings[at] ?? heading))
        );
    },
  };
}

function headingsIn(bytes: Uint8Array): Promise<readonly string[]> {
  return withTables(bytes, {}, ([table]) => Promise.resolve(table.sample[0].cells)).catch(() => []);
}
