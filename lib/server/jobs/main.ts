// One job's process. It reads the job from standard input and replies on standard output.
import { outcomeOf } from "../../wasm/worker.ts";
import { type JobName, JOBS } from "./jobs.ts";
import { decodeMessages, encodeMessage, type Progress, type Reply } from "./messages.ts";

interface Job {
  readonly name: JobName;
  readonly input: { readonly modelFile?: Uint8Array };
}

/** Writes at once, since a fit seldom yields to the event loop. */
function send(reply: Reply): void {
  const bytes = encodeMessage(reply);
  try {
    for (let at = 0; at < bytes.length;) at += Deno.stdout.writeSync(bytes.subarray(at));
  } catch {
    Deno.exit(1); // The server has gone.
  }
}

async function opened(input: Job["input"]): Promise<object> {
  if (!input?.modelFile) return input;
  const { modelFile, ...rest } = input;
  const { decodeModel } = await import("../../models/file/model-file.ts");
  return { ...rest, model: decodeModel(modelFile) };
}

async function perform({ name, input }: Job): Promise<never> {
  const report = (progress: Progress): void => send({ progress });
  send(await outcomeOf(async () => (await JOBS[name]())(await opened(input) as never, report)));
  Deno.exit(0);
}

console.log = console.error;
for await (const job of decodeMessages<Job>(Deno.stdin.readable)) perform(job);
// The server keeps standard input open for as long as it lives.
Deno.exit(1);
