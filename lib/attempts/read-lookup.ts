import { keyOf, roleOf } from "../tables/headings.ts";
import { withTables } from "../tables/open.ts";
import type { FileOptions, Source } from "../tables/table.ts";
import { InputError } from "../text/errors.ts";
import { quoted } from "../text/wording.ts";

/**
 * Reads one value for each id, from a table such as `item,bundle`. `names` are the usual headings
 * of the values. A table of two columns needs no headings. An empty value is left out.
 */
export function readLookup(
  source: Source,
  options: FileOptions,
  names: readonly string[],
): Promise<Record<string, string>> {
  return withTables(source, options, async ([table]) => {
    const rows = table.sample.filter(({ cells }) => cells.filter(Boolean).length > 1);
    const valueAt = (cells: readonly string[]): number =>
      names.map((name) => cells.map(keyOf).findLastIndex((key) => key === name))
        .find((at) => at >= 0) ?? -1;
    const header = rows.slice(0, 5).find(({ cells }) => valueAt(cells) >= 0 || cells.some(roleOf));
    const isPairs = rows.length > 0 && rows.every(({ cells }) => !cells.slice(2).some(Boolean));
    const named = header ? valueAt(header.cells) : -1;
    if (named < 0 && !isPairs) {
      throw new InputError(`${table.name} needs a column of ids and one headed "${names[0]}".`);
    }
    const value = named < 0 ? 1 : named;
    const headed = header?.cells.findIndex((one, at) => at !== value && roleOf(one) === "item") ??
      -1;
    const id = headed < 0 ? Number(value === 0) : headed;
    const found = new Map<string, string>();
    await table.scan((row) => {
      const [key, text] = [row.text(id), row.text(value)];
      if (row.line <= (header?.line ?? -1) || key === "" || text === "") return;
      if ((found.get(key) ?? text) !== text) {
        const cause = `${quoted(key)} has ${quoted(text)} here, but ${
          quoted(found.get(key)!)
        } above`;
        throw new InputError(`${table.name}, line ${row.line}: ${cause}.`);
      }
      found.set(key, text);
    });
    return Object.fromEntries(found);
  });
}
