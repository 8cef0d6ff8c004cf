// Several files are stored as one zip archive, which the reader takes as one class.
import { zipSync } from "fflate";
import { startsWith } from "../../tables/bytes.ts";
import { filesIn, unzip } from "../../tables/formats/archive.ts";
import { limitsOf } from "../../tables/limits.ts";
import { mayHoldTable } from "../../tables/file-names.ts";
import { naturally } from "../../attempts/term/part.ts";
import { counted, quoted } from "../../text/wording.ts";
import { MEGABYTE, Refusal } from "../http.ts";
import type { NamedFile } from "../store/uploads.ts";

/** They are packed on the server's own thread, which a class may be waiting for. */
const MOST_BYTES = 20 * MEGABYTE;

/** `earlier` is the upload that `added` extend. */
export function termUpload(added: readonly NamedFile[], earlier?: NamedFile): NamedFile {
  const files = [...earlier ? [earlier] : [], ...added].flatMap(tablesIn)
    .sort((a, b) => naturally(a.name, b.name));
  if (files.length === 0) throw new Refusal(400, "None of these files is a table.");
  // Platforms give every week's export one name, so a namesake may as well be new as mended.
  const twice = files.find(({ name }, at) => name === files[at + 1]?.name);
  if (twice) {
    const advice = "Rename the new one, or to replace a file send them all anew.";
    throw new Refusal(409, `Two files are called ${quoted(twice.name)}. ${advice}`);
  }
  if (files.reduce((sum, { content }) => sum + content.length, 0) > MOST_BYTES) {
    const limit = `${MOST_BYTES / MEGABYTE} MB`;
    throw new Refusal(413, `Several files may hold ${limit} in all. Send larger ones as one zip.`);
  }
  // The reader takes from an archive only what is named as a table.
  const entries = files.map((
    { name, content },
  ) => [mayHoldTable(name) ? name : `${name}.txt`, content]);
  return {
    name: files.length > 1
      ? `${files[0].name} and ${counted(files.length - 1, "other file")}`
      : files[0].name,
    content: zipSync(Object.fromEntries(entries), { level: 0 }),
  };
}

function tablesIn(file: NamedFile): NamedFile[] {
  if (!startsWith(file.content, "PK\x03\x04")) return [file];
  const entries = unzip(file.content, file.name, limitsOf({ archiveBytes: 5 * MOST_BYTES }));
  if ("xl/workbook.xml" in entries) return [file];
  const files = filesIn(entries, file.name);
  return files.length > 1 ? files.filter(({ name }) => mayHoldTable(name)) : files;
}
