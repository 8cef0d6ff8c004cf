import type { Context } from "../../lib/server/context.ts";

export default function addStyles(ctx: Context): Promise<Response> {
  ctx.state.styles = ["/styles/runs.css", "/styles/new-run.css", "/built/charts.css"];
  return ctx.next();
}
