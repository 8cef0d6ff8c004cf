import type { Handlers } from "../lib/server/context.ts";

export const handler: Handlers = {
  GET(ctx) {
    ctx.state.services.database.prepare("SELECT count(*) FROM sqlite_schema").get();
    return Response.json({ status: "ok" });
  },
};
