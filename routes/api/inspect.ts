import * as v from "valibot";
import type { Handlers } from "../../lib/server/context.ts";
import { readJson } from "../../lib/server/http.ts";
import { filesFor } from "../../lib/server/runs/inputs.ts";
import { DATA, METHOD, Q } from "../../lib/server/runs/request.ts";

const BODY = v.strictObject({ data: DATA, q: Q, method: METHOD });

export const handler: Handlers = {
  async POST({ req, state }) {
    const { queues, uploads } = state.services;
    const body = await readJson(req, BODY);
    const input = async () => ({ ...body, files: await filesFor(body, uploads) });
    const result = await queues.requests.run("inspect", input, { signal: req.signal });
    return Response.json(result, { status: "error" in result ? 400 : 200 });
  },
};
