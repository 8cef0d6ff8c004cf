import { InputError } from "../text/errors.ts";
import { listed } from "../text/wording.ts";
import {
  type Chunks,
  gunzip,
  inBlocks,
  joinBytes,
  limited,
  sourceBytes,
  startsWith,
} from "./bytes.ts";
import { mayHoldTable } from "./file-names.ts";
import { openDelimited } from "./formats/delimited.ts";
import { openJson } from "./formats/json.ts";
import { limitsOf } from "./limits.ts";
import { collect, peek } from "./streams.ts";
import type { FileFacts, FileOptions, Source, Table, TableSettings } from "./table.ts";
import { openText, type TextFile } from "./text.ts";

export type OpenOptions = FileOptions & TableSettings;

/** A workbook's sheets or a Parquet file's table, or any other file's text. */
export type Content = Table[] | TextFile;

const GZIP_SIGNATURE = "\x1f\x8b";
const ZIP_SIGNATURE = "PK\x03\x04";
const PARQUET_SIGNATURE = "PAR1\x15";
const JSON_START = /^\s*(\{\s*["}]|\[\s*([[{\]]|"[^"\n]*"\s*[,\]]))/;
const WRAPPED_JSON = /^\s*(```|\/\/|#)[^\n]*\n\s*(\{\s*"|\[\s*[[{])/;
const MARKUP_START = /^\s*<(\?xml|!doctype|html|table)/i;

/** For a reader that takes one file, a refusal. One that takes several reads `files`. */
export class SeveralFiles extends InputError {
  constructor(name: string, readonly files: readonly { name: string; content: Uint8Array }[]) {
    const names = listed(files.map((file) => file.name));
    super(`${name} is a zip archive of several files (${names}). Unpack the one to read.`);
  }
}

/** Opens a file by its content, whatever it is called, and closes it when `use` is done. */
export async function withContent<T>(
  source: Source,
  options: OpenOptions,
  use: (content: Content) => Promise<T>,
): Promise<T> {
  const bytes = sourceBytes(source, options);
  try {
    return await use(await unpack(bytes, options));
  } finally {
    await bytes[Symbol.asyncIterator]().return?.();
  }
}

/** A table for each of a workbook's sheets that holds anything, or the one that a text makes. */
export async function tablesOf(content: Content, options: OpenOptions): Promise<Table[]> {
  const opened = Array.isArray(content) ? content : [await textTable(content, options.delimiter)];
  const tables = opened.filter((table) => table.sample.length > 0);
  if (tables.length === 0) throw new InputError(`${nameOf(options)} is empty.`);
  return tables;
}

export function withTables<T>(
  source: Source,
  options: OpenOptions,
  use: (tables: Table[]) => Promise<T>,
): Promise<T> {
  return withContent(source, options, async (content) => use(await tablesOf(content, options)));
}

export function nameOf(options: FileOptions): string {
  return options.name ?? "The file";
}

async function unpack(
  bytes: Chunks,
  options: OpenOptions,
  packing?: FileFacts["packing"],
): Promise<Content> {
  const [name, limits] = [nameOf(options), limitsOf(options.limits)];
  const blocks = limited(bytes, limits.unpackedBytes, name);
  const { head: [start = new Uint8Array()], all } = await peek(blocks);
  if (packing === undefined && startsWith(start, GZIP_SIGNATURE)) {
    return await unpack(inBlocks(gunzip(all, name), options.signal), options, "gzip");
  }
  const isParquet = startsWith(start, PARQUET_SIGNATURE);
  if (!isParquet && !startsWith(start, ZIP_SIGNATURE)) {
    return await openText(all, name, limits, {
      ...packing && { packing },
      encoding: options.encoding,
    });
  }
  const archive = joinBytes(await collect(limited(all, limits.archiveBytes, name)));
  // These bring in libraries that most runs never need.
  if (isParquet) {
    const { openParquet } = await import("./formats/parquet.ts");
    return [await openParquet(archive.buffer, name, limits, options.signal)];
  }
  const { filesIn, unzip } = await import("./formats/archive.ts");
  const entries = unzip(archive, name, limits);
  if ("xl/workbook.xml" in entries) {
    const { openWorkbook } = await import("./formats/workbook.ts");
    return openWorkbook(entries, name, options.sheet);
  }
  if (packing === "zip") throw new InputError(`${name} is an archive within an archive.`);
  const inside = filesIn(entries, name);
  const tables = inside.filter((file) => mayHoldTable(file.name));
  const files = tables.length > 0 ? tables : inside;
  if (files.length > 1) throw new SeveralFiles(name, files);
  return await unpack(inBlocks([files[0].content], options.signal), options, "zip");
}

function textTable(file: TextFile, delimiter?: string): Table | Promise<Table> {
  const { name, head } = file;
  if (MARKUP_START.test(head)) {
    throw new InputError(`${name} is a web page or XML, not a table. Export it as CSV or .xlsx.`);
  }
  if (WRAPPED_JSON.test(head)) {
    throw new InputError(`${name} has a comment or code fence above its JSON. Remove that line.`);
  }
  return JSON_START.test(head) ? openJson(file) : openDelimited(file, delimiter);
}
