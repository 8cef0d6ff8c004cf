import type { Source } from "./files/table.ts";
import { pairsFrom } from "./from-rows.ts";
import { plainRows } from "./plain-csv.ts";
import type { ReadOptions } from "./settings.ts";
import type { Pairs } from "./types.ts";

/** Reads pairs of a student and an item, in the file's order. */
export async function readPairs(source: Source, _options: ReadOptions = {}): Promise<Pairs> {
  const [, ...rows] = await plainRows(source);
  return pairsFrom(rows.map(([student, item]) => ({ student, item })));
}
