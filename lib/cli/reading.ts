import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import process from "node:process";
import { addAbortSignal } from "node:stream";
import { readingFacts } from "../attempts/describe.ts";
import { readPairs } from "../attempts/read-pairs.ts";
import { readQMatrix } from "../attempts/read-q-matrix.ts";
import { readResponses } from "../attempts/read-responses.ts";
import type { ReadResult } from "../attempts/reading.ts";
import { SETTING_FILES } from "../attempts/setting-files.ts";
import type { ReadOptions } from "../attempts/settings.ts";
import { naturally } from "../attempts/term/part.ts";
import type { Pairs, QMatrix } from "../attempts/types.ts";
import { apartFromUnused } from "../notices/notice.ts";
import { PAIR_SETTINGS, READING_SETTINGS } from "../settings/reading.ts";
import { pick, type ValuesOf } from "../settings/setting.ts";
import { mayHoldTable } from "../tables/file-names.ts";
import type { FileOptions, Source } from "../tables/table.ts";
import { InputError } from "../text/errors.ts";
import { counted, quoted } from "../text/wording.ts";
import { UsageError } from "./command.ts";
import { fileError, userPath } from "./files.ts";
import { columns, inFlags } from "./output.ts";
import { type Job, withProgress } from "./progress.ts";

type ReadingFlags = ValuesOf<typeof READING_SETTINGS>;

const CHUNK_BYTES = 1 << 20;

/** What the model that the answers are for asks of their reading. */
type ForModel = Pick<ReadOptions, "overTime" | "overTimeIfPractice" | "earlier">;

/** The files that flags gave, which are no answers even if they lie among them. */
const flagFiles = new Set<string>();

/** Reads answers from files and folders as one class, or from standard input for `-`. */
export async function loadResponses(
  paths: string | readonly string[],
  flags: ReadingFlags & { q?: string } = {},
  forModel: ForModel = {},
): Promise<ReadResult> {
  const settings = { ...pick(READING_SETTINGS, flags), ...forModel };
  const files = await answerFiles(paths, flags.q);
  const read = await withProgress(async ({ signal, onProgress }) => {
    const sources = await Promise.all(files.map((path) => sourceOf(path, signal)));
    const name = files.length > 1 ? counted(files.length, "file") : sources[0].name;
    return await readResponses(sources, {
      ...settings,
      signal,
      onProgress: showing(name, onProgress),
    });
  });
  const [rest, unused] = apartFromUnused(read);
  if (unused && flags.q === undefined) throw new UsageError(unused);
  return rest;
}

/** The paths, with each folder's tables in its place. A file that is named twice counts once. */
export async function answerFiles(
  paths: string | readonly string[],
  q?: string,
): Promise<string[]> {
  const files = new Map<string, string>();
  for (const path of [paths].flat()) {
    const inside = await readdir(userPath(path), { recursive: true }).catch(() => undefined);
    const tables = inside?.filter(mayHoldTable).sort(naturally).map((name) => join(path, name))
      .filter((file) => !flagFiles.has(userPath(file)) && !(q && userPath(q) === userPath(file)));
    if (tables?.length === 0) throw new InputError(`The folder ${quoted(path)} holds no tables.`);
    for (const file of tables ?? [path]) files.set(userPath(file), file);
  }
  return [...files.values()];
}

export function loadPairs(
  path: string,
  flags: ReadingFlags = {},
  forModel: ForModel = {},
): Promise<Pairs> {
  const settings = { ...pick(PAIR_SETTINGS, flags), ...forModel };
  return load(path, (source, options) => readPairs(source, { ...settings, ...options }));
}

/** Of the flags, only `--skill-column` applies: the others describe the file of answers. */
export function loadQMatrix(path: string, flags: ReadingFlags = {}): Promise<QMatrix> {
  const { skillColumn } = flags;
  return load(path, (source, options) => readQMatrix(source, { skillColumn, ...options }));
}

/** A few lines on how a file was read and what was left out, with no final line end. */
export function describeReading(result: ReadResult): string {
  return columns(readingFacts(result).map(([label, fact]) => [label, inFlags(fact)]));
}

/** The value of a setting that was given as a file. */
export function loadSetting(name: string, path: string): Promise<unknown> {
  flagFiles.add(userPath(path));
  return load(path, SETTING_FILES[name]);
}

export async function load<T>(
  path: string,
  read: (source: Source, options: FileOptions) => Promise<T>,
): Promise<T> {
  return await withProgress(async ({ signal, onProgress }) => {
    const { content, name, size } = await sourceOf(path, signal);
    return await read(content, { name, size, signal, onProgress: showing(name, onProgress) });
  });
}

/** The file is opened only when it is read. */
async function sourceOf(
  path: string,
  signal: AbortSignal,
): Promise<{ content: Source; name: string; size?: number }> {
  const size = path === "-" ? undefined : (await stat(userPath(path)).catch(() => undefined))?.size;
  return { content: chunksOf(path, signal), name: path === "-" ? "standard input" : path, size };
}

function showing(
  name: string,
  show: Job["onProgress"],
): FileOptions["onProgress"] {
  return ({ bytes, fraction = 0 }) =>
    show({ fraction, stage: `reading ${name}: ${Math.round(bytes / 1e6)} MB` });
}

const held = new Map<string, Uint8Array[]>();

/** Keeps what comes through a pipe, so that it can be read twice. */
export async function holdIfPiped(path: string): Promise<void> {
  const facts = path === "-" ? undefined : await stat(userPath(path)).catch(() => null);
  if (facts === null || facts?.isFile() || facts?.isDirectory()) return;
  const chunks: Uint8Array[] = [];
  await withProgress(async ({ signal }) => {
    for await (const chunk of chunksOf(path, signal)) chunks.push(chunk);
  });
  held.set(path, chunks);
}

async function* chunksOf(path: string, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  if (held.has(path)) return yield* held.get(path)!;
  try {
    yield* path === "-"
      ? addAbortSignal(signal, process.stdin)
      : createReadStream(userPath(path), { highWaterMark: CHUNK_BYTES });
  } catch (error) {
    signal.throwIfAborted();
    throw fileError("read", path, error);
  }
}
