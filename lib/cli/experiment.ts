import { access, constants, mkdir, stat } from "node:fs/promises";
import { dirname } from "node:path";
import type { RunOptions } from "../experiments/pool.ts";
import { type Flags, type FlagValues, integerFlag } from "./command.ts";
import { fileError, userPath } from "./files.ts";
import { withProgress } from "./progress.ts";

/** The flags of the commands that run many fits. */
export const EXPERIMENT_FLAGS = {
  seed: { type: "string", value: "N", help: "The first seed; the others count up from it (1)" },
  threads: { type: "string", value: "N", help: "How many fits run at once (one a core)" },
  json: { type: "boolean", help: "Print the whole result as JSON" },
} as const satisfies Flags;

export function runExperiment<T>(
  flags: FlagValues<typeof EXPERIMENT_FLAGS>,
  experiment: (options: RunOptions & { seed?: number }) => Promise<T>,
): Promise<T> {
  const seed = integerFlag("seed", flags.seed, { min: 0, max: 2 ** 31 });
  const threads = integerFlag("threads", flags.threads, { min: 1, max: 256 });
  return withProgress(({ signal, show }) =>
    experiment({
      seed,
      threads,
      signal,
      onProgress: ({ fraction, done, total }) => show(fraction, `${done} of ${total} fits`),
    })
  );
}

/** Finds a bad path before minutes of work rather than after. */
export async function checkWritable(path: string): Promise<void> {
  const target = userPath(path);
  try {
    await mkdir(dirname(target), { recursive: true });
    const existing = await stat(target).catch(() => undefined);
    if (existing?.isDirectory()) throw Object.assign(new Error(), { code: "EISDIR" });
    await access(existing ? target : dirname(target), constants.W_OK);
  } catch (error) {
    throw fileError("write", path, error);
  }
}
