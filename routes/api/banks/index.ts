import { readQuestions } from "../../../lib/server/banks/typesetting.ts";
import { bankView, bankViews } from "../../../lib/server/banks/views.ts";
import type { Handlers } from "../../../lib/server/context.ts";

export const handler: Handlers = {
  GET: (ctx) => Response.json({ banks: bankViews(ctx.state.services.classroom) }),

  async POST({ req, state: { services: { classroom, queues } } }) {
    const bank = await classroom.banks.create(await readQuestions(req, "bank", queues.questions));
    await classroom.flusher.flush();
    return Response.json(bankView(classroom, bank), { status: 201 });
  },
};
