import { leave } from "../../lib/server/classroom/session.ts";
import type { Handlers } from "../../lib/server/context.ts";

export const handler: Handlers = { POST: leave };
