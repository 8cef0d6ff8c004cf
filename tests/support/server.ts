import { SERVER_ENVIRONMENT, serverArguments } from "../../lib/server/sandbox.ts";
import { DEFAULT_SETTINGS } from "../../lib/server/settings.ts";

/** The addresses of servers that were told to stop, whose open pages may fail to load things. */
export const stoppedServers = new Set();

/**
 * Starts the server on a free loopback port, with the permissions that `serve` gives it. Use it as
 * `await using server = await startServer()`. Pass `data` to keep a folder across restarts, and any
 * other of the server's settings. It serves what `deno task build:web` last built.
 */
export async function startServer({ token = "a-token-for-tests-only", ...overrides } = {}) {
  const data = overrides.data ?? await Deno.makeTempDir({ prefix: "skillspace-" });
  const settings = { ...DEFAULT_SETTINGS, port: 0, ...overrides, data };
  const child = new Deno.Command(Deno.execPath(), {
    args: serverArguments(settings, Deno.execPath()),
    env: { ...SERVER_ENVIRONMENT, SKILLSPACE_TOKEN: token, NO_COLOR: "1" },
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  const { link, printed } = await greeting(child.stdout);
  const url = printed.match(/http:\/\/127[\d.:]+/)[0];
  let ended;
  stoppedServers.delete(url);

  async function end(signal) {
    stoppedServers.add(url);
    child.kill(signal);
    await child.status;
    await child.stdin.close().catch(() => {});
  }

  /** As a stranger. Redirects are not followed, and `json` is sent as a POST's body. */
  function request(path, { json, ...init } = {}) {
    const body = json === undefined ? {} : { method: "POST", body: JSON.stringify(json) };
    return fetch(url + path, { redirect: "manual", ...body, ...init });
  }

  return {
    url,
    /** Opening this signs a browser in as the owner. */
    link,
    token,
    data,
    pid: child.pid,
    fetch: request,
    asOwner: (path, init = {}) =>
      request(path, { ...init, headers: { authorization: `Bearer ${token}`, ...init.headers } }),
    /** Ends the process with no warning, as a crash would. */
    kill: () => ended ??= end("SIGKILL"),
    async [Symbol.asyncDispose]() {
      await (ended ??= end("SIGTERM"));
      if (overrides.data === undefined) await Deno.remove(data, { recursive: true });
    },
  };
}

/** Reads what a server prints when it starts. */
export async function greeting(output) {
  let printed = "";
  for await (const text of output.pipeThrough(new TextDecoderStream())) {
    printed += text;
    if (printed.includes("Ctrl-C")) return { link: printed.match(/http\S+/)[0], printed };
  }
  throw new Error(`The server did not start. ${printed}`);
}
