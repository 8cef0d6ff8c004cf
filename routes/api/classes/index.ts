import * as v from "valibot";
import { classView } from "../../../lib/server/classroom/views.ts";
import type { Handlers } from "../../../lib/server/context.ts";
import { readJson } from "../../../lib/server/http.ts";

export const handler: Handlers = {
  GET(ctx) {
    const classes = ctx.state.services.classroom.list().map((group) => classView(ctx, group));
    return Response.json({ classes });
  },
  async POST(ctx) {
    const { name } = await readJson(ctx.req, v.strictObject({ name: v.string() }));
    const group = ctx.state.services.classroom.create(name);
    return Response.json(classView(ctx, group), { status: 201 });
  },
};
