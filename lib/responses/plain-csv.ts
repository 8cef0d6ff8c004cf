import type { Source } from "./files/table.ts";

/** The rows of a comma-separated UTF-8 file with no line breaks inside cells. */
export async function plainRows(source: Source): Promise<string[][]> {
  const parts: BlobPart[] = [];
  if (typeof source === "object" && Symbol.asyncIterator in source) {
    for await (const chunk of source) parts.push(chunk.slice());
  } else parts.push(source as BlobPart);
  const lines = (await new Blob(parts).text()).split(/\r?\n/).filter((line) => line !== "");
  return lines.map((line) =>
    line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/).map((cell) =>
      cell.replace(/^"(.*)"$/, "$1").replaceAll('""', '"')
    )
  );
}
