// The server's process, which `serve` starts with the permissions in sandbox.ts.
import { manifest } from "./built/manifest.ts";
import { createHost } from "./host/host.ts";
import { listen } from "./listen.ts";
import { STATIC_FOLDER } from "./paths.ts";

try {
  const settings = JSON.parse(Deno.args[0]);
  const stop = await listen(settings, (services) => createHost(manifest, STATIC_FOLDER, services));
  // Standard input closes when `serve` ends, however it ends.
  await Deno.stdin.readable.pipeTo(new WritableStream());
  stop();
} catch (error) {
  console.error(`skillspace: ${(error as Error).message}`);
  Deno.exit(1);
}
