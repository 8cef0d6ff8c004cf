import { InputError } from "../errors.ts";
import type { Source } from "./files/table.ts";
import { responsesFrom } from "./from-rows.ts";
import { plainRows } from "./plain-csv.ts";
import type { ReadResult } from "./reading.ts";
import type { ReadOptions } from "./settings.ts";

/** Reads a file of answers. */
export async function readResponses(
  source: Source,
  options: ReadOptions = {},
): Promise<ReadResult> {
  const [header, ...rows] = await plainRows(source);
  if (rows.length === 0) throw new InputError(`${options.name ?? "The file"} has no answers.`);
  const long = header[1] === "item";
  const triples = long
    ? rows
    : rows.flatMap(([student, ...cells]) =>
      cells.map((cell, at) => [student, header[at + 1], cell])
    );
  const responses = responsesFrom(
    triples.filter(([, , cell]) => cell !== "" && cell !== "NA")
      .map(([student, item, cell]) => ({ student, item, correct: Number(cell) })),
  );
  const columns = header.map((heading, at) => ({
    heading,
    use: at === 0 ? "student" : !long ? "answers" : at === 1 ? "item" : "correct",
  } as const));
  const preview = rows.slice(0, 5);
  return {
    responses,
    layout: long ? "long" : "wide",
    warnings: [],
    reading: { format: "text", headerRow: 1, columns, preview, rows: rows.length, leftOut: [] },
  };
}
