import { Refusal } from "../http.ts";
import type { JobInput, JobName, JobResult } from "./jobs.ts";
import { type JobOptions, type ProcessLimits, runInProcess } from "./process.ts";

export interface QueueLimits extends ProcessLimits {
  /** Jobs that run at once. */
  readonly workers: number;
  /** Jobs that may wait for their turn. */
  readonly waiting: number;
}

/** Runs jobs in the order given, a few at a time, each in a process of its own. */
export class JobQueue {
  readonly #limits: QueueLimits;
  readonly #closing = new AbortController();
  /** For each waiting job, what gives it its turn. */
  readonly #waiting = new Set<() => void>();
  #running = 0;

  constructor(limits: QueueLimits) {
    this.#limits = limits;
  }

  /** Refuses with 503 if no more jobs may wait. */
  checkRoom(): void {
    const { workers, waiting } = this.#limits;
    if (this.#running + this.#waiting.size < workers + waiting) return;
    throw new Refusal(503, `${waiting} jobs are waiting already. Try again when one has ended.`);
  }

  /** `input` is called when the job's turn comes, so a waiting job holds no data. */
  async run<Name extends JobName>(
    name: Name,
    input: () => JobInput<Name> | Promise<JobInput<Name>>,
    { signal: cancel, onProgress }: JobOptions = {},
  ): Promise<JobResult<Name>> {
    const signal = AbortSignal.any([this.#closing.signal, ...cancel ? [cancel] : []]);
    signal.throwIfAborted();
    this.checkRoom();
    await this.#waitForTurn(signal);
    try {
      signal.throwIfAborted();
      const job = { name, input: await input() };
      signal.throwIfAborted();
      const result = await runInProcess(job, this.#limits, { signal, onProgress });
      return result as JobResult<Name>;
    } finally {
      this.#running--;
      const [next] = this.#waiting;
      next?.();
    }
  }

  /** Ends every job, running or waiting. */
  close(): void {
    this.#closing.abort();
  }

  #waitForTurn(signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const start = (): void => {
        this.#waiting.delete(start);
        this.#running++;
        resolve();
      };
      if (this.#running < this.#limits.workers) return start();
      this.#waiting.add(start);
      signal.addEventListener("abort", () => this.#waiting.delete(start) && reject(signal.reason));
    });
  }
}
