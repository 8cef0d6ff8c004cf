import * as v from "valibot";
import { noticed } from "../../../../lib/notices/notice.ts";
import { noticesOf } from "../../../../lib/notices/stored.ts";
import type { Handlers } from "../../../../lib/server/context.ts";
import { readJson } from "../../../../lib/server/http.ts";
import { askModel } from "../../../../lib/server/runs/results.ts";
import { CUT, fieldsOf, NAME, type RequestOf } from "../../../../lib/server/runs/request.ts";
import { cutOf } from "../../../../lib/server/runs/types.ts";
import { REVIEW_SETTINGS } from "../../../../lib/settings/review.ts";

// Not `v.record`, which would drop a skill called "constructor". Renaming checks each name.
const NEW_NAMES = v.custom<string[] | Record<string, string>>(
  (names) => typeof names === "object" && names !== null,
  "it must be a list of names, or an object from present names to new ones",
);

const CHANGES = v.strictObject({
  name: v.optional(NAME),
  skills: v.optional(NEW_NAMES),
  cut: v.nullish(CUT),
  mastery: fieldsOf(REVIEW_SETTINGS).mastery,
});

export const handler: Handlers = {
  GET: ({ state, params }) => Response.json(state.services.runs.get(params.id)),

  async PATCH(ctx) {
    const { req, params, state: { services: { runs } } } = ctx;
    const { name, skills, cut: newCut, mastery } = await readJson(req, CHANGES);
    const run = runs.get(params.id);
    if (skills !== undefined || newCut !== undefined || mastery !== undefined) {
      const cut = newCut === undefined ? cutOf(run) : newCut ?? undefined;
      const { skillNames } = run.request as RequestOf<"fit">;
      const question = {
        skills,
        cut,
        mastery,
        skillNames,
        notices: run.summary ? noticesOf(run.summary) : [],
      };
      const { files, notices, ...names } = await askModel(ctx, "revise", question);
      const request = { ...run.request, ...names, cut, ...mastery && { mastery } };
      runs.store.revise(run.id, request, {
        files,
        summary: { ...run.summary!, ...noticed(notices) },
      });
    }
    if (name !== undefined) runs.store.rename(params.id, name);
    return Response.json(runs.get(params.id));
  },

  async DELETE({ state, params }) {
    state.services.runs.remove(params.id);
    await state.services.uploads.erased;
    return new Response(null, { status: 204 });
  },
};
