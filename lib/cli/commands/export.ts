import { modelTable, TABLE_NAMES, TABLES, withHeadings } from "../../analysis/tables.ts";
import { doubtsAboutFit } from "../../models/cautions.ts";
import { REVIEW_SETTINGS } from "../../settings/review.ts";
import { oneOf, text } from "../../settings/values.ts";
import { csvChunks } from "../../tables/csv-writer.ts";
import { defineCommand, refuseFlags, UsageError } from "../command.ts";
import { userPath, writeAtomically } from "../files.ts";
import { loadModelWithDoubts } from "../model.ts";
import { columns, print, warn } from "../output.ts";
import { checkOutput, FORCE_FLAG } from "../replacing.ts";
import { streamText } from "../stream-text.ts";
import { tableFile, WORKBOOK_FILE } from "./export-files.ts";
import { exportKcModel, KC_MODEL_FLAGS } from "./export-kc-model.ts";

export const command = defineCommand({
  arguments: ["MODEL"],
  flags: {
    table: { value: oneOf("NAME", TABLE_NAMES), help: "The table" },
    out: {
      value: text("FILE"),
      help: "Write the CSV here, not to standard output. FILE.xlsx takes every table",
    },
    force: FORCE_FLAG,
    ...KC_MODEL_FLAGS,
    ...REVIEW_SETTINGS,
  },
  async run([path], { table: name, out, force, kcModel, steps, ...options }): Promise<void> {
    if (kcModel !== undefined) {
      refuseFlags({ table: name, ...options }, "does not go with --kc-model");
      return await exportKcModel(path, kcModel, { steps, out, force });
    }
    refuseFlags({ steps }, "goes with --kc-model");
    const isWorkbook = out?.toLowerCase().endsWith(".xlsx");
    if (name === undefined && !isWorkbook) {
      const choices = columns(Object.entries(TABLES));
      throw new UsageError(
        `Name a table with --table, or take all with --out FILE.xlsx.\n\n${choices}`,
      );
    }
    const model = await loadModelWithDoubts(path);
    if (isWorkbook) {
      await checkOutput(out!, WORKBOOK_FILE, { force }, [path]);
      const { makeWorkbook } = await import("../../analysis/workbook.ts");
      const { ZlibFile } = await import("../zlib-file.ts");
      const { bytes, notices } = makeWorkbook(
        model,
        options,
        name && [name],
        (path) => new ZlibFile(path),
      );
      await writeAtomically(out!, bytes);
      warn(notices);
      return await print(`Saved ${userPath(out!)}.\n`);
    }
    if (out) await checkOutput(out, tableFile(model, name!, options), { force }, [path]);
    const table = modelTable(model, name!, options);
    const unused = table.notices.find(({ kind }) => kind === "unused-setting");
    if (unused) throw new UsageError(unused);
    const told = doubtsAboutFit(model.training).map(({ kind }) => kind);
    warn(table.notices.filter(({ kind }) => !told.includes(kind)));
    // Ctrl-C is left to end the process: a table of fit computes for long before its first row.
    await streamText(out, csvChunks(withHeadings(table)));
  },
});
