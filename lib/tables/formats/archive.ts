import { type UnzipFileInfo, unzipSync } from "fflate";
import { InputError } from "../../text/errors.ts";
import { FREE_BYTES, tooDense, tooLarge } from "../bytes.ts";
import { type Limits, MOST_PACKING } from "../limits.ts";

export type Entries = Record<string, Uint8Array>;

/** Folders, and what macOS adds to an archive. */
const CLUTTER = /\/$|^__MACOSX\/|(^|\/)\.DS_Store$/;
/** A workbook's pictures and the like. */
const NOT_CELLS = /^xl\/.*(?<!\.xml|\.rels)$/;

export function unzip(bytes: Uint8Array, name: string, limits: Limits): Entries {
  let size = 0;
  // An entry is never unpacked beyond the size that it declares.
  const filter = (entry: UnzipFileInfo): boolean => {
    if (CLUTTER.test(entry.name) || NOT_CELLS.test(entry.name)) return false;
    size += Math.max(entry.originalSize, entry.size);
    if (size > limits.archiveBytes) throw tooLarge(name, limits.archiveBytes);
    if (size > FREE_BYTES + MOST_PACKING * bytes.length) throw tooDense(name);
    return true;
  };
  try {
    return unzipSync(bytes, { filter });
  } catch (cause) {
    throw cause instanceof InputError ? cause : damaged(name, cause);
  }
}

export function filesIn(entries: Entries, name: string): { name: string; content: Uint8Array }[] {
  if ("mimetype" in entries || "[Content_Types].xml" in entries) {
    const cause = "is an office document, but not an .xlsx workbook";
    throw new InputError(`${name} ${cause}. Save it as .xlsx or CSV.`);
  }
  const files = Object.entries(entries).map(([name, content]) => ({ name, content }));
  if (files.length === 0) throw new InputError(`${name} is an empty zip archive.`);
  return files;
}

export function damaged(name: string, cause: unknown): InputError {
  const message = `${name} is a workbook or zip archive that is damaged or cut short.`;
  return new InputError(message, { cause });
}
