import process from "node:process";

/** It can be spread into the options of a fit or an experiment. */
export interface Job {
  /** Aborted by Ctrl-C. */
  readonly signal: AbortSignal;
  onProgress(progress: { fraction: number; stage: string; epoch?: number; loss?: number }): void;
}

/** Runs long work under a progress bar, drawn only on a terminal, and stops it on Ctrl-C. */
export async function withProgress<T>(work: (job: Job) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const stop = (): void =>
    controller.abort(new DOMException("Stopped. Nothing was written.", "AbortError"));
  const bar = process.stderr.isTTY
    ? new (await import("cli-progress")).SingleBar({
      format: "[{bar}] {percentage}% {status}",
      barsize: 24,
      clearOnComplete: true,
    })
    : undefined;
  process.once("SIGINT", stop);
  bar?.start(1, 0, { status: "" });
  try {
    return await work({
      signal: controller.signal,
      onProgress: ({ fraction, stage, epoch, loss }) =>
        bar?.update(fraction, {
          status: epoch ? `${stage}, epoch ${epoch}, loss ${loss!.toFixed(4)}` : stage,
        }),
    });
  } finally {
    bar?.stop();
    process.off("SIGINT", stop);
  }
}
