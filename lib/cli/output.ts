import process from "node:process";
import { type Notice, type Noticed, ranked } from "../notices/notice.ts";
import { flagName } from "../settings/setting.ts";
import { type CsvCell, csvChunks } from "../tables/csv-writer.ts";
import { type Text, worded } from "../text/message.ts";

/** Writes a result to standard output, waiting while the reader catches up. */
export function print(text: string): Promise<void> {
  return new Promise((resolve) => process.stdout.write(text, () => resolve()));
}

/** Its `notices`, if it has any, are ranked and given as `warnings` in a command's words. */
export function printJson<T extends object>(value: T & Partial<Noticed>): Promise<void> {
  const notices = value.notices && ranked(value.notices);
  return print(`${JSON.stringify({ ...value, notices, warnings: notices?.map(inFlags) })}\n`);
}

export async function printCsv(rows: Iterable<readonly CsvCell[]>): Promise<void> {
  for (const chunk of csvChunks(rows)) await print(chunk);
}

export function warn(notices: readonly Notice[]): void {
  for (const notice of ranked(notices)) {
    console.error(`${notice.severity === "info" ? "note" : "warning"}: ${inFlags(notice)}`);
  }
}

/** The text with each setting named as its flag, ready to paste. */
export function inFlags(text: Text): string {
  return worded(text, ({ setting, value = true }) => {
    const flag = `--${flagName(setting)}`;
    if (value === true) return flag;
    return `${flag} ${/^[\w.,=+-]+$/.test(String(value)) ? value : JSON.stringify(value)}`;
  });
}

/** Lines cells up in columns, two spaces apart. */
export function columns(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, at) => widths[at] = Math.max(widths[at] ?? 0, cell.length));
  }
  return rows
    .map((row) => row.map((cell, at) => cell.padEnd(widths[at])).join("  ").trimEnd())
    .join("\n");
}
