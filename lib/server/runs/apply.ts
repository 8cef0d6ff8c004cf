import * as v from "valibot";
import { InputError } from "../../text/errors.ts";
import type { Context } from "../context.ts";
import { jsonText, MEGABYTE, readJson } from "../http.ts";
import { READING } from "./request.ts";
import { askModel } from "./results.ts";

/** JSON is parsed in the server's own process, so more than this should come as an upload. */
const BODY_LIMIT = 10 * MEGABYTE;

const BODY = v.object({
  pairs: v.optional(v.array(v.any())),
  responses: v.optional(v.array(v.any())),
  upload: v.optional(v.string()),
  reading: READING,
});

/** Answers a call that sends a run's model some rows, in `field` or as an upload. */
export async function applyModel(
  ctx: Context,
  job: "predict" | "trace" | "score",
  field: "pairs" | "responses",
): Promise<Response> {
  const { [field]: given, upload, reading } = await readJson(ctx.req, BODY, BODY_LIMIT);
  if ((given === undefined) === (upload === undefined)) {
    throw new InputError(`Send either "${field}" or "upload".`);
  }
  const rows = given ?? { file: await ctx.state.services.uploads.readInParts(upload!), reading };
  return jsonText(await askModel(ctx, job, { rows }));
}
