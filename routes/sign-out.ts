import type { Handlers } from "../lib/server/context.ts";
import { signOut } from "../lib/server/owner.ts";

export const handler: Handlers = { POST: signOut };
