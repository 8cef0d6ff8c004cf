// How every comparison calls its peer: a script beside this file, given the path of a JSON request
// and the path at which to write its JSON reply.
import { createHash } from "node:crypto";
import { join } from "node:path";
import process from "node:process";

const HERE = import.meta.dirname!;
const CACHE = join(HERE, "cache");

/** Left alone, BLAS and OpenMP spin on spare cores, which would inflate a peer's CPU time. */
const ONE_THREAD = { OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", MKL_NUM_THREADS: "1" };

/** Runs a Python or R script, with the interpreter named by PYTHON or RSCRIPT, or else on PATH. */
export async function callPeer<Reply>(script: string, request: unknown): Promise<Reply> {
  const [variable, usual] = script.endsWith(".R") ? ["RSCRIPT", "Rscript"] : ["PYTHON", "python3"];
  const interpreter = Deno.env.get(variable) ?? usual;
  const folder = await Deno.makeTempDir();
  const [requestPath, replyPath] = [join(folder, "request.json"), join(folder, "reply.json")];
  try {
    await Deno.writeTextFile(requestPath, JSON.stringify(request, withPlainArrays));
    const { success } = await new Deno.Command(interpreter, {
      args: [join(HERE, script), requestPath, replyPath],
      env: { ...ONE_THREAD, PYTHONDONTWRITEBYTECODE: "1" },
    }).spawn().status;
    if (!success) throw new Error("it failed");
    return JSON.parse(await Deno.readTextFile(replyPath));
  } catch (cause) {
    const advice = `Set ${variable}, or activate the environment: see bench/peers/README.md.`;
    throw new Error(`Could not run ${script} with ${interpreter}. ${advice}`, { cause });
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

/** `callPeer` for slow peers. Unless `fresh`, the same script and request reuse the last reply. */
export async function callPeerCached<Reply>(
  script: string,
  request: unknown,
  fresh: boolean,
): Promise<Reply> {
  const key = createHash("sha256")
    .update(await Deno.readFile(join(HERE, script)))
    .update(JSON.stringify(request, withPlainArrays))
    .digest("hex");
  const path = join(CACHE, `${script}-${key.slice(0, 16)}.json`);
  const kept = fresh ? undefined : await Deno.stat(path).catch(() => undefined);
  if (kept) {
    const when = kept.mtime?.toISOString();
    console.log(`Reusing the result of ${script} from ${when}. --fresh runs it again.`);
    return JSON.parse(await Deno.readTextFile(path));
  }
  const reply = await callPeer<Reply>(script, request);
  await Deno.mkdir(CACHE, { recursive: true });
  await Deno.writeTextFile(path, JSON.stringify(reply));
  return reply;
}

/** User and system time so far, over all of this process's threads. */
export function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function withPlainArrays(_key: string, value: unknown): unknown {
  return ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value;
}
