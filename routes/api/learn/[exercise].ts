import * as v from "valibot";
import { findExercise } from "../../../lib/course/catalogue.ts";
import { isOpenSeed, LAST_SEED } from "../../../lib/course/open-seeds.ts";
import { drawProblem } from "../../../lib/course/problem.ts";
import type { Handlers } from "../../../lib/server/context.ts";
import { readJson, Refusal } from "../../../lib/server/http.ts";

const BODY_LIMIT = 10_000;

const seed = v.pipe(v.number(), v.check(isOpenSeed, `Use a whole number from 1 to ${LAST_SEED}`));
const Call = v.variant("want", [
  v.object({ want: v.picklist(["prompt", "solution"]), seed }),
  v.object({ want: v.literal("verdict"), seed, answer: v.record(v.string(), v.string()) }),
  v.object({ want: v.literal("hint"), seed, index: v.number() }),
]);

/** The open course's grader. It stores nothing: the caller names the variant each time. */
export const handler: Handlers = {
  async POST(ctx) {
    const exercise = findExercise(ctx.params.exercise);
    if (!exercise) throw new Refusal(404, "There is no such exercise.");
    const call = await readJson(ctx.req, Call, BODY_LIMIT);
    const problem = drawProblem(exercise, call.seed);
    switch (call.want) {
      case "prompt":
        return Response.json(problem.prompt());
      case "verdict":
        return Response.json(problem.grade(call.answer));
      case "solution":
        return Response.json(problem.solution());
      case "hint": {
        const hint = problem.hint(call.index);
        if (hint === undefined) throw new Refusal(404, "There is no such hint.");
        return Response.json(hint);
      }
    }
  },
};
