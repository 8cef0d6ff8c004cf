import { EXAMPLE } from "../../components/new-run/draft.ts";
import type { Handlers } from "../../lib/server/context.ts";

export const handler: Handlers = {
  /** With the experts' Q-matrix, so that a first result has skills with names. */
  POST(ctx) {
    const run = ctx.state.services.runs.start({ kind: "fit", data: EXAMPLE, q: "data" });
    return ctx.redirect(`/runs/${run.id}`, 303);
  },
};
