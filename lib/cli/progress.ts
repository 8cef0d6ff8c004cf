import process from "node:process";

export interface Job {
  /** Aborted by Ctrl-C. */
  readonly signal: AbortSignal;
  /** Moves the bar to `fraction` of the way, with a few words beside it. */
  show(fraction: number, status: string): void;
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
      show: (fraction, status) => bar?.update(fraction, { status }),
    });
  } finally {
    bar?.stop();
    process.off("SIGINT", stop);
  }
}
