import { modelTable, TABLE_NAMES, TABLES, withHeadings } from "../../analysis/tables.ts";
import { doubtsAboutFit } from "../../models/cautions.ts";
import { REVIEW_SETTINGS } from "../../settings/review.ts";
import { oneOf, text } from "../../settings/values.ts";
import { csvChunks } from "../../tables/csv-writer.ts";
import { defineCommand, UsageError } from "../command.ts";
import { checkWritable, userPath, writeAtomically } from "../files.ts";
import { loadModelWithDoubts } from "../model.ts";
import { columns, print, warn } from "../output.ts";
import { streamText } from "../stream-text.ts";

export const command = defineCommand({
  arguments: ["MODEL"],
  flags: {
    table: { value: oneOf("NAME", TABLE_NAMES), help: "The table" },
    out: {
      value: text("FILE"),
      help: "Write the CSV here, not to standard output. FILE.xlsx takes every table",
    },
    ...REVIEW_SETTINGS,
  },
  async run([path], { table: name, out, ...options }): Promise<void> {
    const isWorkbook = out?.toLowerCase().endsWith(".xlsx");
    if (name === undefined && !isWorkbook) {
      const choices = columns(Object.entries(TABLES));
      throw new UsageError(
        `Name a table with --table, or take all with --out FILE.xlsx.\n\n${choices}`,
      );
    }
    if (out !== undefined) await checkWritable(out, [path]);
    const model = await loadModelWithDoubts(path);
    if (isWorkbook) {
      const { workbook } = await import("../../analysis/workbook.ts");
      await writeAtomically(out!, await workbook(model, options, name && [name]));
      return await print(`Saved ${userPath(out!)}.\n`);
    }
    const table = modelTable(model, name!, options);
    const unused = table.notices.find(({ kind }) => kind === "unused-setting");
    if (unused) throw new UsageError(unused);
    warn(table.warnings.filter((warning) => !doubtsAboutFit(model.training).includes(warning)));
    // Ctrl-C is left to end the process: a table of fit computes for long before its first row.
    await streamText(out, csvChunks(withHeadings(table)), new AbortController().signal);
  },
});
