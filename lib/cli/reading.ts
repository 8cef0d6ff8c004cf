import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import process from "node:process";
import { addAbortSignal } from "node:stream";
import { readingFacts } from "../attempts/describe.ts";
import { readPairs } from "../attempts/read-pairs.ts";
import { readQMatrix } from "../attempts/read-q-matrix.ts";
import { readResponses } from "../attempts/read-responses.ts";
import type { ReadResult } from "../attempts/reading.ts";
import { SETTING_FILES } from "../attempts/setting-files.ts";
import type { ReadSettings } from "../attempts/settings.ts";
import type { Pairs, QMatrix } from "../attempts/types.ts";
import { PAIR_SETTINGS, READING_SETTINGS } from "../settings/reading.ts";
import { pick, type ValuesOf } from "../settings/setting.ts";
import type { FileOptions, Source } from "../tables/table.ts";
import { fileError, userPath } from "./files.ts";
import { columns, inFlags } from "./output.ts";
import { withProgress } from "./progress.ts";

type ReadingFlags = ValuesOf<typeof READING_SETTINGS>;

const CHUNK_BYTES = 1 << 20;

/** Reads answers from a path, or from standard input for `-`. Models of learning pass `overTime`. */
export async function loadResponses(
  path: string,
  flags: ReadingFlags = {},
  { overTime }: Pick<ReadSettings, "overTime"> = {},
): Promise<ReadResult> {
  const settings = { ...pick(READING_SETTINGS, flags), overTime };
  return await load(path, (source, options) => readResponses(source, { ...settings, ...options }));
}

export function loadPairs(path: string, flags: ReadingFlags = {}): Promise<Pairs> {
  const settings = pick(PAIR_SETTINGS, flags);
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
  return load(path, SETTING_FILES[name]);
}

export async function load<T>(
  path: string,
  read: (source: Source, options: FileOptions) => Promise<T>,
): Promise<T> {
  const name = path === "-" ? "standard input" : path;
  const size = path === "-" ? undefined : (await stat(userPath(path)).catch(() => undefined))?.size;
  return await withProgress(({ signal, show }) =>
    read(chunksOf(path, signal), {
      name,
      size,
      signal,
      onProgress: ({ bytes, fraction = 0 }) =>
        show(fraction, `reading ${name}: ${Math.round(bytes / 1e6)} MB`),
    })
  );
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
