import { openAsRun } from "../../../../lib/server/classroom/export.ts";
import type { Handlers } from "../../../../lib/server/context.ts";

export const handler: Handlers = {
  async POST(ctx) {
    const { services } = ctx.state;
    const run = await openAsRun(services, services.classroom.get(ctx.params.id));
    return Response.json(run, { status: 202 });
  },
};
