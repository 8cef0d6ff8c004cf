import * as v from "valibot";
import { learnerView } from "../../../../../../lib/server/classroom/views.ts";
import type { Handlers } from "../../../../../../lib/server/context.ts";
import { readJson } from "../../../../../../lib/server/http.ts";

export const handler: Handlers = {
  GET({ state, params }) {
    return Response.json(learnerView(state.services.classroom.learner(params.id, params.learner)));
  },
  async PATCH({ req, state: { services: { classroom } }, params }) {
    const { name } = await readJson(req, v.strictObject({ name: v.string() }));
    const learner = classroom.learner(params.id, params.learner);
    classroom.rename(learner, name);
    return Response.json(learnerView(learner));
  },
  async DELETE({ state: { services: { classroom } }, params }) {
    await classroom.removeLearner(classroom.learner(params.id, params.learner));
    return new Response(null, { status: 204 });
  },
};
