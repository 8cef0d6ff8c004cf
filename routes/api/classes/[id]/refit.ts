import type { Handlers } from "../../../../lib/server/context.ts";

export const handler: Handlers = {
  async POST(ctx) {
    const { model } = ctx.state.services.classroom.get(ctx.params.id);
    await model.refit();
    return Response.json(model.status);
  },
};
