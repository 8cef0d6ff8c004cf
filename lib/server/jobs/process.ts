// A web worker that runs out of memory aborts the whole of Deno, and the system's own killer takes
// a process, never a thread. So each job gets a process.
import { setPriority } from "node:os";
import { InputError } from "../../text/errors.ts";
import { replyOf } from "../../wasm/worker.ts";
import { jobArguments } from "../sandbox.ts";
import { decodeMessages, encodeMessage, type Reply, type Report } from "./messages.ts";

export interface JobOptions {
  /** Aborting ends the job's process at once. */
  readonly signal?: AbortSignal;
  readonly onProgress?: Report;
}

export interface ProcessLimits {
  readonly heapMegabytes: number;
  /** Someone is waiting for a page, so the job keeps the server's own priority. */
  readonly urgent?: boolean;
  /** The job runs beside a class, so it collects its garbage early, at some cost in time. */
  readonly savesMemory?: boolean;
}

/** On a busy core, the server then gets three times a job's share. */
const NICENESS = 5;
/** In megabytes. Whoever sets a smaller heap is short of memory. */
const SMALL_HEAP = 1024;

export async function runInProcess(
  job: { name: string; input: unknown },
  { heapMegabytes, urgent, savesMemory }: ProcessLimits,
  { signal, onProgress }: JobOptions,
): Promise<unknown> {
  const message = encodeMessage(job);
  const child = new Deno.Command(Deno.execPath(), {
    args: jobArguments(heapMegabytes, savesMemory || heapMegabytes < SMALL_HEAP),
    env: { SKILLSPACE_TOKEN: "", NO_COLOR: "1" },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
    signal,
  }).spawn();
  if (!urgent) lowerPriority(child.pid);
  const log = child.stderr.text();
  // If the process dies before it has read its job, its status tells why.
  const input = child.stdin.getWriter();
  input.write(message).catch(() => {});

  let last: Reply | undefined;
  for await (last of decodeMessages<Reply>(child.stdout)) {
    if ("progress" in last) onProgress?.(last.progress);
  }
  const [status, logged] = await Promise.all([child.status, log]);
  await input.close().catch(() => {});
  signal?.throwIfAborted();
  if (last && !("progress" in last)) return replyOf(last);
  if (/out of memory/i.test(logged)) {
    throw new InputError(
      `It ran out of memory, at the limit of ${heapMegabytes} MB. ` +
        "Try less data or fewer skills, or start the server with a larger --max-heap.",
    );
  }
  if (status.signal === "SIGKILL") {
    throw new InputError("The system stopped it, most likely because memory ran out.");
  }
  throw new Error(`Its process ended with ${status.code}.`, { cause: logged });
}

function lowerPriority(pid: number): void {
  try {
    setPriority(pid, NICENESS);
  } catch {
    // The server's own priority is lower still.
  }
}
