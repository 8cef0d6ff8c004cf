// A map as a file that DataShop imports as a KC model: tab-separated, with `Step ID` first and a column
// `KC (name)` for each skill that a step needs.
import type { QMatrix } from "../attempts/types.ts";
import { keyOf } from "../tables/headings.ts";
import { withTables } from "../tables/open.ts";
import type { FileOptions, Source } from "../tables/table.ts";
import { InputError } from "../text/errors.ts";
import { printable } from "../text/wording.ts";

/** Headings, and then a row for each step. */
export type Steps = readonly (readonly string[])[];

const NEEDED = ["stepid", "problemname", "stepname"];

/** DataShop's export of any KC model, without its KC columns. Exports of answers lack the steps' ids. */
export function readSteps(source: Source, options: FileOptions = {}): Promise<Steps> {
  return withTables(source, options, async ([table]) => {
    const all: string[][] = [];
    await table.scan((row) => void all.push(row.texts()));
    const start = all.findIndex((cells) => NEEDED.every((name) => cells.map(keyOf).includes(name)));
    if (start < 0) {
      throw new InputError(
        `${table.name} lacks the columns "Step ID", "Problem Name" and "Step Name". ` +
          "Export any KC model of the dataset from DataShop, and give that file.",
      );
    }
    const kept = [...all[start].keys()].filter((at) =>
      all[start][at] && !/^KC\s*\(/i.test(all[start][at])
    );
    return all.slice(start).filter((cells) => cells.some(Boolean))
      .map((cells) => kept.map((at) => cells[at] ?? ""));
  });
}

/** Without `steps`, the items' own ids stand for DataShop's. `missing` are items that match no step. */
export function kcModelText(
  { itemIds, skills, needs }: QMatrix,
  name: string,
  [headings, ...steps]: Steps = [["Step ID"], ...itemIds.map((id) => [id])],
): { text: string; missing: string[] } {
  const items = new Map(itemIds.map((id, item) => [id, item]));
  const columns = ["problemhierarchy", ...NEEDED].map((key) => headings.map(keyOf).indexOf(key));
  const matched = steps.map((cells) => {
    const [unit, id, problem, step] = columns.map((at) => cells[at]?.trim());
    return items.get(id) ?? items.get(`${unit} / ${problem} / ${step}`) ??
      items.get(`${problem} / ${step}`);
  });
  const found = new Set(matched);
  const missing = itemIds.filter((_, item) => !found.has(item));
  if (missing.length === itemIds.length) {
    throw new InputError("None of the model's items is among those steps.");
  }
  const width = needs.reduce((most, { length }) => Math.max(most, length), 1);
  const rows = steps.map((cells, at) => [
    ...cells,
    ...Array.from({ length: width }, (_, link) => skills[needs[matched[at] ?? -1]?.[link]] ?? ""),
  ]);
  const lines = [[...headings, ...Array(width).fill(`KC (${name})`)], ...rows];
  return { text: lines.map((cells) => `${cells.map(printable).join("\t")}\n`).join(""), missing };
}
