import { App, type Context, csp, staticFiles } from "jsr:@fresh/core@2.3.3";
import type { State } from "../lib/server/context.ts";
import { CONTENT_SECURITY_POLICY } from "../lib/server/headers.ts";
import type { Services } from "../lib/server/services.ts";

export function createApp(services: Services): App<State> {
  return new App<State>()
    .use(staticFiles())
    .use(keepOnlyNonce)
    .use(csp({ useNonce: true }))
    .use((ctx) => {
      ctx.state.services = services;
      return ctx.next();
    })
    .fsRoutes();
}

/**
 * Fresh starts islands from an inline script, which our policy forbids. Its `csp` is the way to that
 * script's nonce, but would forbid inline styles, so our policy is put back with the nonce added.
 */
async function keepOnlyNonce(ctx: Context<State>): Promise<Response> {
  const response = await ctx.next();
  const nonce = response.headers.get("content-security-policy")?.match(/ 'nonce-\w+'/)?.[0] ?? "";
  const policy = CONTENT_SECURITY_POLICY.replace("script-src", `$&${nonce}`);
  response.headers.set("content-security-policy", policy);
  return response;
}
