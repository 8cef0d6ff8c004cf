import { READING_SETTINGS } from "../../settings/reading.ts";
import { checkSettings } from "../../settings/setting.ts";
import { keyOf } from "../../tables/headings.ts";
import { withTables } from "../../tables/open.ts";
import type { Source, Table } from "../../tables/table.ts";
import { InputError } from "../../text/errors.ts";
import { say, setting } from "../../text/message.ts";
import { listed, quoted } from "../../text/wording.ts";
import { signedPlatform } from "../platforms/platforms.ts";
import { sequencesOf } from "../reshaped/sequences.ts";
import { stringsOf } from "../reshaped/strings.ts";
import type { ReadOptions } from "../settings.ts";
import { Sheet } from "./sheet.ts";

export interface Reader<Result> {
  /** The names of the sheets to try first. */
  readonly favoured: RegExp;
  /** Whether a cell may hold a string of answers. */
  readonly takesStrings?: boolean;
  /** Refuses at once a sheet that it cannot make sense of, and otherwise starts to read it. */
  read(sheet: Sheet): Promise<Result>;
}

/** Opens a file and reads it. Of several sheets it takes the first that makes sense. */
export async function withSheet<Result>(
  source: Source,
  options: ReadOptions,
  { favoured, takesStrings, read }: Reader<Result>,
): Promise<Result> {
  checkSettings(READING_SETTINGS, options);
  const { layout, itemColumn } = options;
  const reshaped = (table: Table): Table | false | undefined =>
    ((layout ?? "long") === "long" && sequencesOf(table)) ||
    (takesStrings && (layout ?? "wide") === "wide" && !itemColumn && stringsOf(table, options));
  const rank = ({ sample, facts }: Table): number =>
    2 * Number(sample.slice(0, 5).some(({ cells }) => signedPlatform(cells.map(keyOf)))) +
    Number(favoured.test(facts().sheet ?? ""));

  return await withTables(source, options, (tables) => {
    let failure: { error: InputError; rows: number } | undefined;
    for (const table of tables.toSorted((a, b) => rank(b) - rank(a))) {
      try {
        const sheet = new Sheet(reshaped(table) || table, options);
        if (sheet.body.length === 0) {
          throw sheet.error(`there are no rows of data. ${sheet.listColumns()}`);
        }
        if (tables.length > 1) warnOfOtherSheets(sheet);
        return read(sheet);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        // The largest sheet is the one most likely to have been meant.
        const rows = table.sample.length;
        if (rows > (failure?.rows ?? 0)) failure = { error, rows };
      }
    }
    throw failure!.error;
  });
}

function warnOfOtherSheets(sheet: Sheet): void {
  const { sheet: name = "", sheets = [] } = sheet.table.facts();
  const read = `${quoted(name)} was read, not ${listed(sheets.filter((one) => one !== name))}`;
  sheet.warn("other-sheets", say`Only the sheet ${read}. Choose another with ${setting("sheet")}.`);
}
