import { InputError } from "../text/errors.ts";
import { MOST_PACKING, sizeInWords } from "./limits.ts";
import type { FileOptions, Source } from "./table.ts";

export type Chunks = AsyncIterable<Uint8Array>;

/** Small enough for a block's rows to be used and dropped while they are in the processor's cache. */
const BLOCK_BYTES = 1 << 16;
const PROGRESS_BYTES = 1 << 20;
/** A small file may pack as well as it likes. */
export const FREE_BYTES = 1 << 24;
const MILLISECONDS_BETWEEN_PAUSES = 100;

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

export function startsWith(bytes: Uint8Array, signature: string): boolean {
  return String.fromCharCode(...bytes.subarray(0, signature.length)) === signature;
}

/** A source's bytes, with progress reported. */
export async function* sourceBytes(source: Source, options: FileOptions): Chunks {
  const content = typeof source === "string" ? new TextEncoder().encode(source) : source;
  const size = options.size ?? (content as Blob)?.size ?? (content as ArrayBuffer)?.byteLength;
  let bytes = 0;
  const report = (): void =>
    options.onProgress?.({ bytes, fraction: size ? Math.min(1, bytes / size) : undefined });
  for await (const block of inBlocks(chunksOf(content), options.signal)) {
    bytes += block.length;
    if (bytes % PROGRESS_BYTES === 0) report();
    yield block;
  }
  report();
}

/** Cuts chunks to one size, so that no result depends on how a stream happened to arrive. */
export async function* inBlocks(
  chunks: Chunks | Uint8Array[],
  signal?: AbortSignal,
): Chunks {
  let block: Uint8Array = new Uint8Array(PROGRESS_BYTES);
  let filled = 0;
  let lastPause = performance.now();
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length;) {
      signal?.throwIfAborted();
      const part = chunk.subarray(at, at + BLOCK_BYTES - filled);
      block.set(part, filled);
      filled += part.length;
      at += part.length;
      if (filled < BLOCK_BYTES) continue;
      yield block.subarray(0, filled);
      // Blocks are cut from a larger array, since making one costs more than filling it.
      block = block.length > filled ? block.subarray(filled) : new Uint8Array(PROGRESS_BYTES);
      filled = 0;
      if (performance.now() - lastPause < MILLISECONDS_BETWEEN_PAUSES) continue;
      await pause(signal);
      lastPause = performance.now();
    }
  }
  if (filled > 0) yield block.subarray(0, filled);
}

/** Lets timers and events run, among them whatever would abort the signal. */
export async function pause(signal?: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  signal?.throwIfAborted();
}

export async function* limited(chunks: Chunks, limit: number, name: string): Chunks {
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > limit) throw tooLarge(name, limit);
    yield chunk;
  }
}

export function tooLarge(name: string, limit: number): InputError {
  return new InputError(`${name} unpacks to more than the limit of ${sizeInWords(limit)}.`);
}

export function tooDense(name: string): InputError {
  const cause = `unpacks to more than the limit of ${MOST_PACKING} times its size`;
  return new InputError(`${name} ${cause}. If that is right, give it as a plain CSV file.`);
}

export async function* gunzip(chunks: Chunks, name: string): Chunks {
  const source = chunks[Symbol.asyncIterator]();
  let sourceFailure: unknown;
  let room = FREE_BYTES;
  const packed = new ReadableStream({
    async pull(stream): Promise<void> {
      const { done, value } = await source.next()
        .catch((error) => Promise.reject(sourceFailure = error));
      room += MOST_PACKING * (value?.length ?? 0);
      return done ? stream.close() : stream.enqueue(value);
    },
  });
  try {
    for await (const chunk of chunksOf(packed.pipeThrough(new DecompressionStream("gzip")))) {
      if ((room -= chunk.length) < 0) throw sourceFailure = tooDense(name);
      yield chunk;
    }
  } catch (cause) {
    const message = `${name} is a gzip file that is damaged, cut short or in several parts.`;
    throw sourceFailure ?? new InputError(message, { cause });
  }
}

async function* chunksOf(content: Exclude<Source, string>): Chunks {
  if (content instanceof Uint8Array) yield content;
  else if (content instanceof ArrayBuffer) yield new Uint8Array(content);
  else if (content instanceof Blob || content instanceof ReadableStream) {
    // Safari cannot iterate over a stream.
    const reader = (content instanceof Blob ? content.stream() : content).getReader();
    try {
      for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
    } finally {
      await reader.cancel().catch(() => {});
    }
  } else if (Symbol.asyncIterator in Object(content)) {
    for await (const chunk of content) {
      yield typeof chunk === "string" ? new TextEncoder().encode(chunk) : chunk;
    }
  } else throw new InputError("A file must be given as text, bytes, a Blob or a stream of bytes.");
}
