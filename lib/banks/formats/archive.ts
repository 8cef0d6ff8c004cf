import { unzipSync } from "fflate";
import { InputError } from "../../text/errors.ts";
import { BANK_LIMITS } from "../question.ts";

/** A zip file, of which only what is asked for is unpacked: a course's may be mostly videos. */
export interface Archive {
  readonly paths: readonly string[];
  read(wanted: (path: string) => boolean): Record<string, Uint8Array>;
}

/** Folders, and what macOS adds to an archive. */
const CLUTTER = /\/$|^__MACOSX\/|(^|\/)\.DS_Store$/;

export function isArchive(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 4)) === "PK\x03\x04";
}

export function openArchive(bytes: Uint8Array, name: string): Archive {
  function read(wanted: (path: string) => boolean): Record<string, Uint8Array> {
    let size = 0;
    try {
      // An entry is never unpacked beyond the size that it declares.
      return unzipSync(bytes, {
        filter(entry): boolean {
          if (CLUTTER.test(entry.name) || !wanted(entry.name)) return false;
          size += Math.max(entry.originalSize, entry.size);
          if (size <= BANK_LIMITS.fileBytes) return true;
          throw new InputError(`${name} unpacks to more than ${BANK_LIMITS.fileBytes / 1e6} MB.`);
        },
      });
    } catch (cause) {
      if (cause instanceof InputError) throw cause;
      throw new InputError(`${name} is a workbook or zip archive that is damaged.`, { cause });
    }
  }
  const paths: string[] = [];
  read((path) => paths.push(path) < 0);
  return { paths, read };
}
