import type { Handlers } from "../../../../lib/server/context.ts";
import { readJson } from "../../../../lib/server/http.ts";
import { givenName, unusedName } from "../../../../lib/server/runs/inputs.ts";
import { parseRunRequest, REQUEST_BODY } from "../../../../lib/server/runs/request.ts";

export const handler: Handlers = {
  async POST({ req, state, params }) {
    const { runs, uploads } = state.services;
    const earlier = runs.store.get(params.id);
    const given = givenName(earlier, uploads);
    const inherited = given && unusedName(given, runs.list());
    const { name = inherited, ...changes } = await readJson(req, REQUEST_BODY);
    const request = parseRunRequest({ ...earlier.request, ...changes });
    return Response.json(runs.start(request, name), { status: 202 });
  },
};
