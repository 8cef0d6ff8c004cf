import * as v from "valibot";
import { TABLE_NAMES, whyCutIsUnused } from "../../../../../lib/analysis/tables.ts";
import type { Handlers } from "../../../../../lib/server/context.ts";
import { download, jsonText, Refusal, validate } from "../../../../../lib/server/http.ts";
import { fileNameOf } from "../../../../../lib/server/runs/inputs.ts";
import { askModel, tableOptions } from "../../../../../lib/server/runs/results.ts";
import { InputError } from "../../../../../lib/text/errors.ts";

const QUERY = v.object({ format: v.optional(v.picklist(["csv", "excel", "json"]), "csv") });

export const handler: Handlers = {
  async GET(ctx) {
    const run = ctx.state.services.runs.store.get(ctx.params.id);
    const table = TABLE_NAMES.find((name) => name === ctx.params.table);
    if (!table) throw new Refusal(404, `The tables are ${TABLE_NAMES.join(", ")}.`);
    const { format } = validate(QUERY, Object.fromEntries(ctx.url.searchParams));
    const unused = whyCutIsUnused(table);
    if (unused && ctx.url.searchParams.has("cut")) throw new InputError(unused);
    const options = { ...tableOptions(ctx, run), ...unused && { cut: undefined } };
    const text = await askModel(ctx, "table", { table, format, options });
    if (format === "json") return jsonText(text);
    return download(text, "text/csv; charset=utf-8", fileNameOf(run, `-${table}.csv`));
  },
};
