import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../text/errors.ts";
import { listensEverywhere } from "./origin.ts";
import { openServices, type Services } from "./services.ts";
import { hostInUrl, type Settings } from "./settings.ts";

type CreateHandler = (services: Services) => Deno.ServeHandler<Deno.NetAddr>;

/** After this long, the server starts without waiting for old formulas to be typeset. */
const CATCH_UP_MS = 5000;

/** Opens the store and serves until a signal comes. Returns what stops the process sooner. */
export async function listen(
  settings: Settings,
  createHandler: CreateHandler,
): Promise<() => never> {
  const services = openServices(settings);
  await Promise.race([services.caughtUp, sleep(CATCH_UP_MS)]);
  const handler = createHandler(services);
  const { host, port } = settings;
  try {
    Deno.serve({
      hostname: host,
      port,
      automaticCompression: true,
      onListen: (address) => console.log(greeting(services, address.port)),
    }, handler);
  } catch (cause) {
    const reason = cause instanceof Deno.errors.AddrInUse
      ? "it is in use. Choose another with --port"
      : (cause as Error).message;
    throw new InputError(`Cannot listen on ${host}, port ${port}: ${reason}.`, { cause });
  }
  const stop = (): never => {
    services.close();
    Deno.exit(0);
  };
  Deno.addSignalListener("SIGINT", stop);
  Deno.addSignalListener("SIGTERM", stop);
  // One request's stray promise must not end everyone's work.
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    console.error(event.reason);
  });
  return stop;
}

function greeting({ settings, ownerToken }: Services, port: number): string {
  const host = listensEverywhere(settings.host) ? "localhost" : hostInUrl(settings.host);
  const local = `http://${host}:${port}`;
  return [
    "Skillspace is running. This link signs you in as its owner, so keep it to yourself:",
    `  ${settings.origin ?? local}/?token=${encodeURIComponent(ownerToken)}`,
    ...settings.origin ? [`Point the proxy at ${local}`] : [],
    `Data is kept in ${settings.data}. Ctrl-C stops the server.`,
  ].join("\n\n");
}
