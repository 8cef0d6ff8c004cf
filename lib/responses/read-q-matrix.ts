import type { Source } from "./files/table.ts";
import { pairsFrom } from "./from-rows.ts";
import { plainRows } from "./plain-csv.ts";
import type { ReadOptions } from "./settings.ts";
import type { QMatrix } from "./types.ts";

/** Reads which skills each item needs, from a wide or a long table. */
export async function readQMatrix(source: Source, _options: ReadOptions = {}): Promise<QMatrix> {
  const [header, ...rows] = await plainRows(source);
  if (header[1] !== "skill") {
    const needs = rows.map((row) => row.slice(1).flatMap((cell, at) => cell === "1" ? [at] : []));
    return { itemIds: rows.map(([id]) => id), skills: header.slice(1), needs };
  }
  const links = pairsFrom(rows.map(([item, skill]) => ({ student: skill, item })));
  const needs = links.itemIds.map((): number[] => []);
  links.item.forEach((item, at) => needs[item].push(links.student[at]));
  return { itemIds: links.itemIds, skills: links.studentIds, needs };
}
