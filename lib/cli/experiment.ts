import type { RunOptions } from "../experiments/pool.ts";
import { withProgress } from "./progress.ts";

export function runExperiment<T>(
  experiment: (options: RunOptions) => Promise<T>,
): Promise<T> {
  return withProgress(({ signal, show }) =>
    experiment({
      signal,
      onProgress: ({ fraction, done, total }) => show(fraction, `${done} of ${total} fits`),
    })
  );
}
