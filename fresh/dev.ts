// Serves the same routes, islands and static files under Fresh itself. It takes `serve`'s flags.
import { Builder } from "jsr:@fresh/core@2.3.3/dev";
import { prepareSettings, SERVE_FLAGS } from "../lib/cli/commands/serve.ts";
import { parseFlags } from "../lib/cli/flags.ts";
import { listen } from "../lib/server/listen.ts";
import { createApp } from "./main.ts";

const { values } = await parseFlags("serve", SERVE_FLAGS, Deno.args);
const settings = await prepareSettings(values);
const builder = new Builder({
  root: import.meta.dirname,
  routeDir: "../routes",
  islandDir: "../islands",
  staticDir: "../static",
});
const attachBuild = await builder.build({ snapshot: "memory" });

listen(settings, (services) => {
  const app = createApp(services);
  attachBuild(app);
  const handle = app.handler();
  return (request, info) =>
    handle(request, info).catch((error) => {
      if (!(error instanceof URIError)) throw error;
      // Fresh's router throws on a malformed escape. Read literally, the path gets our own 404.
      return handle(new Request(request.url.replaceAll("%", "%25"), request), info);
    });
});
