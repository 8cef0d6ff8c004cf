import type { Handlers } from "../../../../lib/server/context.ts";
import { download } from "../../../../lib/server/http.ts";
import { fileNameOf } from "../../../../lib/server/runs/inputs.ts";

export const handler: Handlers = {
  GET({ state, params }) {
    const { store } = state.services.runs;
    const name = fileNameOf(store.get(params.id), ".skillspace");
    return download(store.file(params.id, "model"), "application/octet-stream", name);
  },
};
