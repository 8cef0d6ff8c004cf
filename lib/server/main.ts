// The server's process, which `serve` starts with the permissions in sandbox.ts.
import { InputError } from "../errors.ts";
import { manifest } from "./built/manifest.ts";
import { greeting } from "./greeting.ts";
import { createHost } from "./host/host.ts";
import { STATIC_FOLDER } from "./paths.ts";
import { openServices, type Services } from "./services.ts";

function listen(services: Services): void {
  const { host, port } = services.settings;
  try {
    Deno.serve({
      hostname: host,
      port,
      automaticCompression: true,
      onListen: (address) => console.log(greeting(services, address.port)),
    }, createHost(manifest, STATIC_FOLDER, services));
  } catch (cause) {
    const reason = cause instanceof Deno.errors.AddrInUse
      ? "it is in use. Choose another with --port"
      : (cause as Error).message;
    throw new InputError(`Cannot listen on ${host}, port ${port}: ${reason}.`, { cause });
  }
}

try {
  const services = openServices(JSON.parse(Deno.args[0]));
  const stop = (): never => {
    services.close();
    Deno.exit(0);
  };
  listen(services);
  Deno.addSignalListener("SIGINT", stop);
  Deno.addSignalListener("SIGTERM", stop);
  // One request's stray promise must not end everyone's work.
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    console.error(event.reason);
  });
  // Standard input closes when `serve` ends, however it ends.
  await Deno.stdin.readable.pipeTo(new WritableStream());
  stop();
} catch (error) {
  console.error(`skillspace: ${(error as Error).message}`);
  Deno.exit(1);
}
