import { lookup } from "mrmime";
import type { Handlers } from "../../../lib/server/context.ts";
import { Refusal } from "../../../lib/server/http.ts";

/** An id cannot be guessed, so a learner gets only the pictures that they have been shown. */
export const handler: Handlers = {
  GET({ state, params }) {
    const content = state.services.classroom.banks.store.picture(params.picture);
    if (!content) throw new Refusal(404, "There is no such picture.");
    const headers = {
      "content-type": lookup(params.picture)!,
      "cache-control": "private, max-age=3600",
    };
    return new Response(content, { headers });
  },
};
