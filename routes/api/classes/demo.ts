import { createDemo } from "../../../lib/server/classroom/demo.ts";
import { classView } from "../../../lib/server/classroom/views.ts";
import type { Handlers } from "../../../lib/server/context.ts";

export const handler: Handlers = {
  async POST(ctx) {
    return Response.json(classView(ctx, await createDemo(ctx.state.services)), { status: 201 });
  },
};
