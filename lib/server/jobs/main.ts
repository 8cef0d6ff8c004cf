// One job's process. It reads the job from standard input and replies on standard output.
import { InputError } from "../../errors.ts";
import { type JobName, JOBS } from "./jobs.ts";
import { decodeMessages, encodeMessage, type Progress, type Reply } from "./messages.ts";

/** Writes at once, since a fit seldom yields to the event loop. */
function send(reply: Reply): void {
  const bytes = encodeMessage(reply);
  try {
    for (let at = 0; at < bytes.length;) at += Deno.stdout.writeSync(bytes.subarray(at));
  } catch {
    Deno.exit(1); // The server has gone.
  }
}

console.log = console.error;
const report = (progress: Progress): void => send({ type: "progress", progress });

for await (const job of decodeMessages<{ name: JobName; input: never }>(Deno.stdin.readable)) {
  try {
    const work = await JOBS[job.name]();
    send({ type: "result", value: await work(job.input, report) });
  } catch (error) {
    const badInput = error instanceof InputError;
    if (!badInput) console.error(error);
    send({ type: "error", message: error instanceof Error ? error.message : `${error}`, badInput });
  }
  Deno.exit(0);
}
