import { downloadQuestions } from "../../../../lib/server/banks/views.ts";
import type { Handlers } from "../../../../lib/server/context.ts";

export const handler: Handlers = {
  GET({ url, state: { services }, params }) {
    const { banks } = services.classroom;
    return downloadQuestions(services, url, banks.own(params.id).name, banks.latestOf(params.id));
  },
};
