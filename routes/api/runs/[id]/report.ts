import type { Handlers } from "../../../../lib/server/context.ts";
import { download } from "../../../../lib/server/http.ts";
import { dataName, fileNameOf } from "../../../../lib/server/runs/inputs.ts";
import { datedAnalysisJson } from "../../../../lib/server/runs/results.ts";

export const handler: Handlers = {
  async GET(ctx) {
    const { runs, queues, uploads } = ctx.state.services;
    const { id, name: runName, request } = runs.store.get(ctx.params.id);
    const { kind } = request;
    const json = kind === "fit" ? await datedAnalysisJson(ctx) : runs.store.file(id, "result");
    const name = kind === "dimensions" ? dataName(request.data, uploads) : runName;
    const page = await queues.requests.run("report", () => ({ kind, name, json }), {
      signal: ctx.req.signal,
    });
    const type = "text/html; charset=utf-8";
    return ctx.url.searchParams.has("download")
      ? download(page, type, fileNameOf({ name: runName }, ".html"))
      : new Response(page, { headers: { "content-type": type } });
  },
};
