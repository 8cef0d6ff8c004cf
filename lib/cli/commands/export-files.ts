// How `export` recognises what it wrote before.
import { modelTable, type TableName, type TableOptions, tablesFor } from "../../analysis/tables.ts";
import type { SkillModel } from "../../models/model.ts";
import { readBytes } from "../files.ts";
import type { FileKind } from "../replacing.ts";

/** Later columns vary with the model: its groups, its marks, its number of skills. */
const COMPARED_HEADINGS = 3;
const MOST_STRING_BYTES = 1 << 26;

export const WORKBOOK_FILE: FileKind = {
  name: "a workbook that was exported",
  // By its first three texts, since reading every sheet costs a fifth as much as exporting them.
  async recognises(_start, path): Promise<boolean> {
    const { strFromU8, unzipSync } = await import("fflate");
    try {
      const [strings] = Object.values(unzipSync(await readBytes(path), {
        filter: ({ name, originalSize }) =>
          name === "xl/sharedStrings.xml" && originalSize < MOST_STRING_BYTES,
      }));
      const texts = strFromU8(strings.subarray(0, 2000)).split(/\s*<[^>]*>\s*/).filter(Boolean);
      return String(texts.slice(0, 3)) === "sheet,holds,notes";
    } catch {
      return false;
    }
  },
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

async function headingsIn(bytes: Uint8Array): Promise<readonly string[]> {
  const { withTables } = await import("../../tables/open.ts");
  return await withTables(bytes, {}, ([table]) => Promise.resolve(table.sample[0].cells)).catch(
    () => [],
  );
}
