import { readQuestions } from "../../../../../lib/server/banks/typesetting.ts";
import { questionView } from "../../../../../lib/server/banks/views.ts";
import type { Handlers } from "../../../../../lib/server/context.ts";

export const handler: Handlers = {
  async POST({ req, state: { services: { classroom: { banks, flusher }, queues } }, params }) {
    const prepared = await readQuestions(req, "questions", queues.questions);
    const added = (await banks.add(() => banks.own(params.id), prepared)).map(questionView);
    await flusher.flush();
    return Response.json({ added }, { status: 201 });
  },
};
