import type { Handlers } from "../../../lib/server/context.ts";
import { Refusal } from "../../../lib/server/http.ts";

export const handler: Handlers = {
  async DELETE({ state, params }) {
    const { uploads } = state.services;
    if (uploads.removeIfUnused(uploads.get(params.id).id)) {
      await uploads.erased;
      return new Response(null, { status: 204 });
    }
    throw new Refusal(409, "A run uses this upload. It goes when its last run is deleted.");
  },
};
