import * as v from "valibot";
import { bankView, exportViews, questionView } from "../../../../lib/server/banks/views.ts";
import type { Handlers } from "../../../../lib/server/context.ts";
import { readJson } from "../../../../lib/server/http.ts";

export const handler: Handlers = {
  GET({ state: { services: { classroom } }, params }) {
    const questions = classroom.banks.questionsOf(params.id).map(questionView);
    const exports = exportViews(classroom.banks.latestOf(params.id));
    return Response.json({
      ...bankView(classroom, classroom.banks.get(params.id)),
      exports,
      questions,
    });
  },

  async PATCH({ req, state: { services: { classroom } }, params }) {
    const { name } = await readJson(req, v.strictObject({ name: v.string() }));
    classroom.banks.rename(classroom.banks.own(params.id), name);
    return Response.json(bankView(classroom, classroom.banks.get(params.id)));
  },

  async DELETE({ state, params }) {
    await state.services.classroom.removeBank(params.id);
    return new Response(null, { status: 204 });
  },
};
