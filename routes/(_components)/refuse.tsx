import { Problem, problemTitle } from "../../components/Problem.tsx";
import { SignInForm } from "../../components/SignInForm.tsx";
import type { Context } from "../../lib/server/context.ts";
import { rememberDestination } from "../../lib/server/owner.ts";
import { inFields } from "../../lib/settings/fields.ts";
import { messageOf, type Text } from "../../lib/text/message.ts";

/** Not so a link to a download. Browsers send this header only when they open a page. */
export function isApiCall({ url, req }: Context): boolean {
  return url.pathname.startsWith("/api/") && !req.headers.has("upgrade-insecure-requests");
}

/** Says no: as `{ error }` under /api, with `parts` if it names a setting, and elsewhere as a page. */
export async function refuse(ctx: Context, status: number, text: Text): Promise<Response> {
  const { message, parts } = messageOf(text);
  if (isApiCall(ctx)) return Response.json({ error: message, parts }, { status });
  ctx.state.title = problemTitle(status);
  return await ctx.render(<Problem status={status} message={inFields(text)} />, { status });
}

export async function askForToken(
  ctx: Context,
  destination: string,
  wrong = false,
): Promise<Response> {
  ctx.state.title = "Sign in";
  const response = isApiCall(ctx)
    ? await refuse(ctx, 401, 'Sign in, or send the token as "Authorization: Bearer TOKEN".')
    : await ctx.render(<SignInForm destination={destination} wrong={wrong} />, { status: 401 });
  response.headers.set("www-authenticate", "Bearer");
  return isApiCall(ctx) || wrong ? response : rememberDestination(ctx, response, destination);
}
