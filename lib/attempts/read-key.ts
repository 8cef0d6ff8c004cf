import type { Key } from "../settings/reading.ts";
import { withTables } from "../tables/open.ts";
import type { FileOptions, Source } from "../tables/table.ts";
import { InputError } from "../text/errors.ts";
import { HEADINGS, keyOf, looksLikeItem, roleOf } from "../tables/headings.ts";

const KEY_HEADINGS = [...HEADINGS.key, "correct", ...HEADINGS.choice];

/** Reads a key from a table: a row for each item, or one row of choices under the items' ids. */
export function readKey(source: Source, options: FileOptions = {}): Promise<Key> {
  return withTables(source, options, async ([table]) => {
    const all: string[][] = [];
    await table.scan((row) => void all.push(row.texts()));
    for (const [at, headings] of all.entries()) {
      const item = headings.findIndex((heading) => roleOf(heading) === "item");
      const answer = KEY_HEADINGS.map((name) => headings.map(keyOf).indexOf(name))
        .find((column) => column >= 0);
      if (item < 0 || answer === undefined) continue;
      const rows = all.slice(at + 1);
      const quiz = headings.findIndex((heading) => HEADINGS.quiz.includes(keyOf(heading)));
      const ids = quiz >= 0 && new Set(rows.map((cells) => cells[item])).size < rows.length
        ? [quiz, item]
        : [item];
      return Object.fromEntries(
        rows.map((cells) => [ids.map((one) => cells[one]).join(" / "), cells[answer] ?? ""]),
      );
    }
    const rows = withoutTitles(all);
    const [first, second] = rows;
    // R's row names count the rows, unless they name the items.
    const hasNoIds = first.length === 1 ||
      (first.length === 2 && first[0] === "" && second?.[0] === "1");
    if (hasNoIds && KEY_HEADINGS.includes(keyOf(first.at(-1)!))) {
      return rows.slice(1).map((cells) => cells.at(-1)!);
    }
    // A sheet's own key row begins with its label, and a gap under the students' details.
    const isLabelled = (cells: string[]): boolean => KEY_HEADINGS.includes(keyOf(cells[0]));
    if (rows.length === 1) {
      return first.slice(
        first.findIndex((cell, at) => cell !== "" && (at > 0 || !isLabelled(first))),
      );
    }
    if (rows.every((cells) => cells.length === 1)) return rows.flat();
    const isPairs = rows.every((cells) => cells.length === 2);
    if (rows.length === 2 && !(isPairs && looksLikeItem(second[0]))) {
      const start = isLabelled(second) ? second.findIndex((cell, at) => at > 0 && cell !== "") : 0;
      return Object.fromEntries(first.map((id, at) => [id, second[at] ?? ""]).slice(start));
    }
    if (isPairs) return Object.fromEntries(rows);
    throw new InputError(`${table.name} is not a key, which has the columns "item" and "key".`);
  });
}

/** The rows from the first that goes past one cell, without empty columns at the end. */
function withoutTitles(rows: readonly string[][]): string[][] {
  const width = rows.reduce((most, cells) => Math.max(most, cells.findLastIndex(Boolean) + 1), 0);
  const start = rows.findIndex((cells) => cells.findLastIndex(Boolean) > 0);
  return rows.slice(Math.max(0, start)).map((cells) => cells.slice(0, width));
}
