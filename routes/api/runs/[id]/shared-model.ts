import type { Handlers } from "../../../../lib/server/context.ts";
import { download } from "../../../../lib/server/http.ts";
import { fileNameOf } from "../../../../lib/server/runs/inputs.ts";
import { askModel } from "../../../../lib/server/runs/results.ts";

export const handler: Handlers = {
  async GET(ctx) {
    const name = fileNameOf(ctx.state.services.runs.store.get(ctx.params.id), "-shared.skillspace");
    return download(await askModel(ctx, "share", {}), "application/octet-stream", name);
  },
};
