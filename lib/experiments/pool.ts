import { RUN_SETTINGS } from "../settings/fitting.ts";
import { checkSettings } from "../settings/setting.ts";
import { availableThreads, spawnWorker, type WorkerHandle } from "../wasm/worker.ts";
import { runTask, type Task, type TaskInput, type TaskName, type TaskOutput } from "./tasks.ts";

export interface ExperimentProgress {
  /** Fits finished, and fits in all. */
  readonly done: number;
  readonly total: number;
  readonly fraction: number;
  /** The same in words. */
  readonly stage: string;
  /** How many fits run at once. */
  readonly workers: number;
}

/** How an experiment runs. None of this changes its result. */
export interface RunOptions {
  /** All the machine's where absent. */
  readonly threads?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: ExperimentProgress) => void;
}

/** Queues a task for the next free worker. All of an experiment's tasks should be queued at once. */
export type Submit = <Name extends TaskName>(
  name: Name,
  input: TaskInput<Name>,
) => Promise<TaskOutput<Name>>;

type Helper = WorkerHandle<Task | null, unknown>;

interface Queued {
  readonly task: Task;
  resolve(output: unknown): void;
}

/**
 * Runs the tasks that `plan` submits on up to `mostWorkers` workers. With one, or where none can
 * start, they run here in turn, and each fit has all the threads.
 */
export async function withPool<T>(
  { threads: asked, signal, onProgress }: RunOptions,
  plan: (submit: Submit) => Promise<T>,
  mostWorkers = Infinity,
): Promise<T> {
  const threads = asked ?? await availableThreads();
  checkSettings(RUN_SETTINGS, { threads });
  signal?.throwIfAborted();
  const queue: Queued[] = [];
  const result = plan((name, input) =>
    new Promise((resolve) => queue.push({ task: { name, input }, resolve }))
  );
  const total = queue.length;
  const helpers = await startHelpers(Math.min(threads, mostWorkers, total));
  const runners = helpers.length > 0
    ? helpers.map((helper) => helper.call)
    : [(task: Task) => runTask(task, { threads, signal })];

  let done = 0;
  const report = (): void =>
    onProgress?.({
      done,
      total,
      fraction: done / total,
      stage: `${done} of ${total} fits`,
      workers: runners.length,
    });
  const drain = async (run: (task: Task) => Promise<unknown>): Promise<void> => {
    for (let next = queue.shift(); next !== undefined; next = queue.shift()) {
      signal?.throwIfAborted();
      next.resolve(await run(next.task));
      done++;
      report();
    }
  };
  const stop = (): void => helpers.forEach((helper) => helper.terminate());
  signal?.addEventListener("abort", stop);
  try {
    report();
    await Promise.all(runners.map(drain));
    return await result;
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
  }
}

async function startHelpers(count: number): Promise<Helper[]> {
  // The worker's module lies beside this one: as .ts in a checkout, as .js in a package. In a
  // bundle this module has another name, and there is no worker to find.
  const extension = import.meta.url?.match(/\/pool(\.\w+)$/)?.[1];
  if (count < 2 || extension === undefined) return [];
  const helpers: Helper[] = [];
  try {
    const url = new URL(`./worker${extension}`, import.meta.url);
    while (helpers.length < count) helpers.push(await spawnWorker(url));
    await Promise.all(helpers.map((helper) => helper.call(null)));
    return helpers;
  } catch {
    helpers.forEach((helper) => helper.terminate());
    return [];
  }
}
