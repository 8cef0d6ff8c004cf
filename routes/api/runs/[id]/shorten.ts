import * as v from "valibot";
import type { Handlers } from "../../../../lib/server/context.ts";
import { readJson } from "../../../../lib/server/http.ts";
import { fieldsOf } from "../../../../lib/server/runs/request.ts";
import { askModel } from "../../../../lib/server/runs/results.ts";
import { SHORT_FORM_SETTINGS } from "../../../../lib/settings/short-form.ts";

const BODY = v.strictObject({ ...fieldsOf(SHORT_FORM_SETTINGS), items: v.number() });

export const handler: Handlers = {
  async POST(ctx) {
    return Response.json(await askModel(ctx, "shorten", await readJson(ctx.req, BODY)));
  },
};
