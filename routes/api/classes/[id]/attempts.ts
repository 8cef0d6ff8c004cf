import { attemptsCsv } from "../../../../lib/server/classroom/export.ts";
import type { Handlers } from "../../../../lib/server/context.ts";
import { download } from "../../../../lib/server/http.ts";

export const handler: Handlers = {
  GET(ctx) {
    const { classroom } = ctx.state.services;
    const group = classroom.get(ctx.params.id);
    const { name, simulated } = group.record;
    const filename = `${name}${simulated ? "-simulated" : ""}-attempts.csv`;
    return download(attemptsCsv(classroom, group), "text/csv; charset=utf-8", filename);
  },
};
