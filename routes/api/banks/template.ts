import { TEMPLATE } from "../../../lib/banks/template.ts";
import { downloadQuestions } from "../../../lib/server/banks/views.ts";
import type { Handlers } from "../../../lib/server/context.ts";

export const handler: Handlers = {
  GET: ({ url, state }) => downloadQuestions(state.services, url, "questions", TEMPLATE),
};
