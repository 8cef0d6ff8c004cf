import { requireSession } from "../../../lib/server/classroom/session.ts";
import { learnerView } from "../../../lib/server/classroom/views.ts";
import type { Handlers } from "../../../lib/server/context.ts";

export const handler: Handlers = {
  GET: (ctx) => Response.json(learnerView(requireSession(ctx).learner)),
};
