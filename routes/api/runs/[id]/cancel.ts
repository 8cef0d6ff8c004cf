import type { Handlers } from "../../../../lib/server/context.ts";

export const handler: Handlers = {
  POST({ state, params }) {
    state.services.runs.cancel(params.id);
    return Response.json(state.services.runs.get(params.id));
  },
};
