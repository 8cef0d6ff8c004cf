import type { Handlers } from "../../lib/server/context.ts";
import { download } from "../../lib/server/http.ts";

export const handler: Handlers = {
  async GET(ctx) {
    const copy = await ctx.state.services.classroom.backups.open();
    const day = new Date().toISOString().slice(0, 10);
    return download(copy, "application/octet-stream", `skillspace-${day}.backup`);
  },
};
