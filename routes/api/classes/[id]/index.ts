import * as v from "valibot";
import { classView, dashboardOf } from "../../../../lib/server/classroom/views.ts";
import type { Handlers } from "../../../../lib/server/context.ts";
import { readJson } from "../../../../lib/server/http.ts";

const Changes = v.partial(v.strictObject({
  name: v.string(),
  open: v.boolean(),
  lessons: v.nullable(v.number()),
  banks: v.array(v.string()),
}));

export const handler: Handlers = {
  async GET(ctx) {
    return Response.json(await dashboardOf(ctx, ctx.state.services.classroom.get(ctx.params.id)));
  },
  async PATCH(ctx) {
    const { classroom } = ctx.state.services;
    const changes = await readJson(ctx.req, Changes);
    const group = classroom.get(ctx.params.id);
    classroom.change(group, changes);
    return Response.json(classView(ctx, group));
  },
  async DELETE(ctx) {
    const { classroom } = ctx.state.services;
    await classroom.removeClass(classroom.get(ctx.params.id));
    return new Response(null, { status: 204 });
  },
};
