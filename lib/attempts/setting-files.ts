import { HEADINGS } from "../tables/headings.ts";
import type { FileOptions, Source } from "../tables/table.ts";
import { readKey } from "./read-key.ts";
import { readLookup } from "./read-lookup.ts";
import { readSame } from "./read-same.ts";

/** The reader of each setting whose value may come from a file. Its result is plain JSON. */
export const SETTING_FILES: Readonly<
  Record<string, (source: Source, options: FileOptions) => Promise<unknown>>
> = {
  key: readKey,
  same: readSame,
  bundles: (source, options) => readLookup(source, options, HEADINGS.bundle),
  wording: (source, options) => readLookup(source, options, ["text", "wording", "question"]),
};
