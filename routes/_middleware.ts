import { isDiskFault, NO_ROOM, unlessFull } from "../lib/server/store/room.ts";
import { ruleFor } from "../lib/server/access.ts";
import { sessionOf } from "../lib/server/classroom/session.ts";
import type { Context } from "../lib/server/context.ts";
import { withSecurityHeaders } from "../lib/server/headers.ts";
import { Refusal } from "../lib/server/http.ts";
import { isCrossSite, isOwnHost } from "../lib/server/origin.ts";
import { isOwner, isOwnerToken, signIn } from "../lib/server/owner.ts";
import { askForToken, isApiCall, refuse } from "./(_components)/refuse.tsx";
import { InputError } from "../lib/text/errors.ts";

export default async function guard(ctx: Context): Promise<Response> {
  // A thrown error would leave without these headers, so it is answered here.
  return withSecurityHeaders(await admit(ctx).catch((error) => explain(ctx, error)));
}

async function admit(ctx: Context): Promise<Response> {
  const { url } = ctx;
  if (!isOwnHost(ctx)) {
    const advice = "Start it with --origin to give it a name.";
    return await refuse(ctx, 403, `This server does not answer to "${url.hostname}". ${advice}`);
  }
  if (isCrossSite(ctx)) return await refuse(ctx, 403, "Requests from other sites are refused.");
  ctx.state.owner = isOwner(ctx);
  if (ctx.route === null) return await refuse(ctx, 404, `There is nothing at ${url.pathname}.`);

  const token = url.searchParams.get("token");
  if (token !== null && ctx.req.method === "GET" && !isApiCall(ctx)) {
    const clean = new URL(url);
    clean.searchParams.delete("token");
    const destination = clean.pathname + clean.search;
    if (ctx.state.owner || isOwnerToken(ctx, token)) return signIn(ctx, destination);
    return await askForToken(ctx, destination, true);
  }

  // A learner who opens any other page has left their question.
  const isElsewhere = ctx.req.method === "GET" && !isApiCall(ctx) &&
    !ctx.route.startsWith("/me/practice/");
  const learner = isElsewhere && sessionOf(ctx)?.learner;
  if (learner) unlessFull(() => ctx.state.services.classroom.practice.leave(learner));

  // The rule comes first, since it may also note who is calling.
  const rule = ruleFor(ctx.route);
  if (rule?.allows(ctx) || ctx.state.owner) return await ctx.next();
  if (rule?.otherwise && !isApiCall(ctx)) return ctx.redirect(rule.otherwise, 303);
  return await askForToken(ctx, url.pathname + url.search);
}

function explain(ctx: Context, error: unknown): Promise<Response> {
  if (error instanceof InputError) {
    return refuse(ctx, error instanceof Refusal ? error.status : 400, error);
  }
  if (isDiskFault(error)) return refuse(ctx, 507, NO_ROOM);
  // Either host throws an error with a status when a route has no handler for the method.
  const { status } = Object(error);
  if (status === 404 || status === 405) {
    return refuse(ctx, 405, `${ctx.url.pathname} does not take ${ctx.req.method} requests.`);
  }
  if (!ctx.req.signal.aborted) console.error(error);
  return refuse(ctx, 500, "The server failed at this request. Its terminal shows the cause.");
}
