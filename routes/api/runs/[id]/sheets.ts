import type { Handlers } from "../../../../lib/server/context.ts";
import { download, Refusal } from "../../../../lib/server/http.ts";
import { fileNameOf } from "../../../../lib/server/runs/inputs.ts";
import { askModel, tableOptions } from "../../../../lib/server/runs/results.ts";

const HTML = "text/html; charset=utf-8";

export const handler: Handlers = {
  async GET(ctx) {
    const run = ctx.state.services.runs.store.get(ctx.params.id);
    const query = ctx.url.searchParams;
    const format = query.get("format") ?? "html";
    if (format !== "html" && format !== "zip") throw new Refusal(400, "The format is html or zip.");
    const students = query.has("student") ? query.getAll("student") : undefined;
    const options = { ...tableOptions(ctx, run), students, title: fileNameOf(run, "") };
    const sheets = await askModel(ctx, "sheets", { options, isZip: format === "zip" });
    const name = fileNameOf(run, `-feedback.${format}`);
    if (typeof sheets !== "string") {
      return download(sheets as Uint8Array<ArrayBuffer>, "application/zip", name);
    }
    if (query.has("download")) return download(sheets, HTML, name);
    return new Response(sheets, { headers: { "content-type": HTML } });
  },
};
