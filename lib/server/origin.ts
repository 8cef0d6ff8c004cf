import { isIP } from "node:net";
import { hostname } from "node:os";
import type { Context } from "./context.ts";

/**
 * Another site can point a name of its own at this machine (DNS rebinding), but cannot pass for a
 * numeric address or for a name that the owner gave.
 */
export function isOwnHost(ctx: Context): boolean {
  const name = ctx.url.hostname;
  if (name === "localhost" || isIP(name.replace(/^\[|\]$/g, "")) !== 0) return true;
  const { host, origin } = ctx.state.services.settings;
  const known = [host, origin && new URL(origin).hostname];
  if (listensEverywhere(host)) known.push(hostname(), `${hostname()}.local`);
  return known.some((candidate) => candidate?.toLowerCase() === name);
}

export function listensEverywhere(host: string): boolean {
  return host === "0.0.0.0" || host === "::";
}

/** Whether a browser made this request for another site's page. Following a link is no harm. */
export function isCrossSite(ctx: Context): boolean {
  const { headers, method } = ctx.req;
  const origin = headers.get("origin");
  if (origin !== null) return origin !== ctx.url.origin && origin !== publicOrigin(ctx);
  if (method === "GET" || method === "HEAD") return false;
  return ["cross-site", "same-site"].includes(headers.get("sec-fetch-site") ?? "");
}

/** The start of any link that is to be shared. */
export function publicOrigin(ctx: Context): string {
  return ctx.state.services.settings.origin ?? ctx.url.origin;
}
