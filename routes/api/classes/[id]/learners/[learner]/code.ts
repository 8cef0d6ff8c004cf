import { showCode } from "../../../../../../lib/server/classroom/codes.ts";
import type { Handlers } from "../../../../../../lib/server/context.ts";

export const handler: Handlers = {
  POST({ state: { services: { classroom } }, params }) {
    const code = classroom.resetCode(classroom.learner(params.id, params.learner));
    return Response.json({ code: showCode(code) });
  },
};
