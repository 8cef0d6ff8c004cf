import { createWriteStream } from "node:fs";
import { mkdir, rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import process from "node:process";
import { pipeline } from "node:stream/promises";
import { fileError, userPath } from "./files.ts";
import { print } from "./output.ts";

const CHUNK_CHARACTERS = 2 ** 18;

/**
 * Writes text too long to hold in memory, to standard output if there is no `path`. A file appears
 * only once it is whole.
 */
export async function streamText(
  path: string | undefined,
  pieces: Iterable<string>,
  signal: AbortSignal,
): Promise<void> {
  if (path === undefined) {
    for (const chunk of chunks(pieces, signal)) await print(chunk);
    return;
  }
  const target = userPath(path);
  const draft = `${target}.${process.pid}.tmp`;
  try {
    await mkdir(dirname(target), { recursive: true });
    const existing = await stat(target).catch(() => undefined);
    const replaceable = existing?.isFile() ?? true;
    const file = createWriteStream(replaceable ? draft : target, { mode: existing?.mode });
    await pipeline(chunks(pieces, signal), file);
    if (replaceable) await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    signal.throwIfAborted();
    throw fileError("write", path, error);
  }
}

function* chunks(pieces: Iterable<string>, signal: AbortSignal): Generator<string> {
  let chunk = "";
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    signal.throwIfAborted();
    yield chunk;
    chunk = "";
  }
  yield chunk;
}
