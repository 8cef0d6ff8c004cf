// The one way to talk to a worker: in a browser, in Deno, and in Node 20, which has no web `Worker`.
import { InputError } from "../text/errors.ts";
import type { Message } from "../text/message.ts";

/** A worker that answers its requests in turn. */
export interface WorkerHandle<Request, Reply> {
  call(request: Request): Promise<Reply>;
  /** Stops the worker at once. Calls in progress are rejected. */
  terminate(): void;
}

/** What a worker sends back for each request. */
export type Outcome<Reply> = { reply: Reply } | { error: Error & Message };

/**
 * Starts the module at a URL, or one given as source text. It should call `serve`. If the worker
 * itself fails or is stopped, calls are rejected with an error named "WorkerError".
 */
export async function spawnWorker<Request, Reply>(
  module: URL | { source: string },
): Promise<WorkerHandle<Request, Reply>> {
  const waiting: ((outcome: Outcome<Reply>) => void)[] = [];
  let failure: Outcome<Reply> | undefined;
  const receive = (outcome: Outcome<Reply>): void => waiting.shift()?.(outcome);
  const fail = ({ message = "A worker could not be started." }): void => {
    failure ??= { error: { name: "WorkerError", message } };
    while (waiting.length > 0) receive(failure);
  };
  const worker = await (typeof Worker === "undefined" ? nodeWorker : webWorker)(
    module,
    receive,
    fail,
  );
  return {
    call: (request) =>
      new Promise<Outcome<Reply>>((settle) => {
        if (failure) return settle(failure);
        worker.postMessage(request);
        waiting.push(settle);
      }).then(replyOf),
    terminate() {
      worker.terminate();
      fail({ message: "The worker was stopped." });
    },
  };
}

/** The worker's side. */
export async function serve<Request>(answer: (request: Request) => unknown): Promise<void> {
  const port = "postMessage" in globalThis
    ? globalThis
    : (await nodeModule("worker_threads")).parentPort;
  let turn = Promise.resolve();
  port.addEventListener("message", ({ data }: MessageEvent<Request>) => {
    turn = turn.then(async () => port.postMessage(await outcomeOf(() => answer(data))));
  });
}

/** An error is taken apart, since a clone of it would lose its name. */
export async function outcomeOf(work: () => unknown): Promise<Outcome<unknown>> {
  try {
    return { reply: await work() };
  } catch (error) {
    const { name, message, stack, parts } = error as InputError;
    return { error: { name, message, stack, parts } };
  }
}

export function replyOf<Reply>(outcome: Outcome<Reply>): Reply {
  if ("reply" in outcome) return outcome.reply;
  const { error } = outcome;
  throw Object.assign(error.name === "InputError" ? new InputError() : new Error(), error);
}

/** How many threads this machine runs at once. */
export async function availableThreads(): Promise<number> {
  if (typeof navigator !== "undefined") return navigator.hardwareConcurrency ?? 1;
  return (await nodeModule("os")).availableParallelism();
}

type Start = (
  module: URL | { source: string },
  receive: (message: never) => void,
  fail: (error: { message?: string }) => void,
) => Promise<Pick<Worker, "postMessage" | "terminate">>;

const webWorker: Start = (module, receive, fail) => {
  const url = module instanceof URL
    ? module.href
    : URL.createObjectURL(new Blob([module.source], { type: "text/javascript" }));
  const worker = new Worker(url, { type: "module" });
  worker.onmessage = ({ data }) => receive(data as never);
  worker.onerror = (event) => {
    event.preventDefault();
    fail(event);
  };
  return Promise.resolve({
    postMessage: (message) => worker.postMessage(message),
    terminate() {
      worker.terminate();
      if (!(module instanceof URL)) URL.revokeObjectURL(url);
    },
  });
};

const nodeWorker: Start = async (module, receive, fail) => {
  const { Worker } = await nodeModule("worker_threads");
  const url = module instanceof URL
    ? module
    : new URL(`data:text/javascript,${encodeURIComponent(module.source)}`);
  // The parent's own flags, such as --input-type, may not suit a worker.
  return new Worker(url, { execArgv: [] }).on("message", receive).on("error", fail);
};

/** A computed name keeps browser bundlers from following it. */
const nodeModule = (name: string) => import(["node", name].join(":"));
