import { writeAtomically } from "./files.ts";
import { print } from "./output.ts";

const CHUNK_CHARACTERS = 2 ** 18;

/**
 * Writes text too long to hold in memory, to standard output if there is no `path`. A file appears
 * only once it is whole.
 */
export async function streamText(
  path: string | undefined,
  pieces: Iterable<string>,
  signal?: AbortSignal,
): Promise<void> {
  if (path !== undefined) return await writeAtomically(path, chunks(pieces, signal));
  for (const chunk of chunks(pieces, signal)) await print(chunk);
}

function* chunks(pieces: Iterable<string>, signal?: AbortSignal): Generator<string> {
  let chunk = "";
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    signal?.throwIfAborted();
    yield chunk;
    chunk = "";
  }
  yield chunk;
}
