import { readQuestions } from "../../../../../lib/server/banks/typesetting.ts";
import { questionView } from "../../../../../lib/server/banks/views.ts";
import type { Handlers } from "../../../../../lib/server/context.ts";

export const handler: Handlers = {
  GET({ state, params }) {
    const record = state.services.classroom.banks.question(params.id, params.question);
    return Response.json({ ...questionView(record), versions: record.versions });
  },

  async PUT({ req, state: { services: { classroom, queues } }, params }) {
    const edit = await readQuestions(req, "edit", queues.questions);
    const { record, remarked } = classroom.editQuestion(params.id, params.question, edit);
    await classroom.flusher.flush();
    return Response.json({ ...questionView(record), remarked });
  },

  async DELETE({ state, params }) {
    await state.services.classroom.removeQuestion(params.id, params.question);
    return new Response(null, { status: 204 });
  },
};
