import type { Context } from "./context.ts";
import { readCookie, withCookie } from "./cookies.ts";
import { hashSecret, sameSecret } from "./secrets.ts";

const COOKIE = "owner";

export function isOwnerToken(ctx: Context, token: string): boolean {
  return sameSecret(token, ctx.state.services.ownerToken);
}

/** A script sends the token itself; a browser sends the cookie that signing in gave it. */
export function isOwner(ctx: Context): boolean {
  const bearer = ctx.req.headers.get("authorization")?.match(/^Bearer +(.+)$/i)?.[1];
  if (bearer !== undefined) return isOwnerToken(ctx, bearer);
  const cookie = readCookie(ctx, COOKIE);
  return cookie !== undefined && sameSecret(cookie, cookieValue(ctx));
}

export function signIn(ctx: Context, destination: string): Response {
  const cookie = { name: COOKIE, value: cookieValue(ctx), days: 30 };
  return withCookie(ctx, ctx.redirect(localPath(destination), 303), cookie);
}

export function signOut(ctx: Context): Response {
  return withCookie(ctx, ctx.redirect("/", 303), { name: COOKIE, value: "", days: 0 });
}

/** Derived from the token, so that a new token signs every browser out. */
function cookieValue(ctx: Context): string {
  return hashSecret(`browser ${ctx.state.services.ownerToken}`);
}

/** Keeps a redirect on this site, whatever a link asked for. */
function localPath(address: string): string {
  const url = URL.parse(address, "http://localhost");
  return url === null ? "/" : `/${url.pathname.replace(/^[/\\]+/, "")}${url.search}`;
}
