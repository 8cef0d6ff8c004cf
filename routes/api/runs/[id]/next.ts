import * as v from "valibot";
import type { Handlers } from "../../../../lib/server/context.ts";
import { readJson } from "../../../../lib/server/http.ts";
import { fieldsOf, TIME } from "../../../../lib/server/runs/request.ts";
import { askModel } from "../../../../lib/server/runs/results.ts";
import { NEXT_SETTINGS } from "../../../../lib/settings/review.ts";
import { InputError } from "../../../../lib/text/errors.ts";

const ID = v.pipe(v.union([v.string(), v.number()]), v.transform(String));

/** The job checks the last two, if its model has a use for them. */
const ASKED = {
  item: ID,
  weight: v.optional(v.number()),
  time: v.optional(v.unknown()),
  skills: v.optional(v.unknown()),
};
const RIGHT_OR_WRONG = v.object({ ...ASKED, correct: v.union([v.boolean(), v.number()]) });
const MARKED = v.object({ ...ASKED, mark: v.number() });
const ANSWER = v.lazy((input) =>
  "mark" in Object(input) && !("correct" in Object(input)) ? MARKED : RIGHT_OR_WRONG
);

const BODY = v.partial(v.strictObject({
  student: ID,
  answers: v.array(ANSWER),
  ...fieldsOf(NEXT_SETTINGS),
  time: TIME,
  date: v.string(),
  group: v.string(),
  among: v.array(v.union([ID, v.strictObject({ item: ID, skills: v.array(v.string()) })])),
}));

export const handler: Handlers = {
  async POST(ctx) {
    const question = await readJson(ctx.req, BODY);
    if ((question.student === undefined) === (question.answers === undefined)) {
      throw new InputError('Send either "student" or "answers".');
    }
    if (question.answers && question.date) {
      throw new InputError('With "answers", send "time" and not "date".');
    }
    return Response.json(await askModel(ctx, "next", question));
  },
};
