import { App, csp, type Middleware, staticFiles } from "jsr:@fresh/core@2.3.3";
import type { State } from "../lib/server/context.ts";
import { CONTENT_SECURITY_POLICY } from "../lib/server/headers.ts";
import type { Services } from "../lib/server/services.ts";

const POLICY = "content-security-policy";
const withNonce = csp<State>({ useNonce: true });

export function createApp(services: Services): App<State> {
  return new App<State>()
    .use(staticFiles())
    .use(allowBootScript)
    .use((ctx) => {
      ctx.state.services = services;
      return ctx.next();
    })
    .fsRoutes();
}

/**
 * Fresh starts islands from an inline script, which our policy forbids. Its `csp` is the documented
 * way to that script's nonce, but would forbid inline styles, so only the nonce is taken from it.
 */
const allowBootScript: Middleware<State> = async (ctx) => {
  const response = await ctx.next();
  const ours = response.headers.get(POLICY);
  if (ours !== CONTENT_SECURITY_POLICY) return response;
  await withNonce({ next: () => Promise.resolve(response) } as typeof ctx);
  const nonce = response.headers.get(POLICY)?.match(/'nonce-\w+'/)?.[0];
  response.headers.set(POLICY, nonce ? ours.replace("script-src", `$& ${nonce}`) : ours);
  return response;
};
