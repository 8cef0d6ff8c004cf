// What the answers say of a fitted model's map. It fits nothing, and changes nothing.
import { qMatrix } from "../models/items.ts";
import type { ChangeList, LossGain } from "../models/map-record.ts";
import { memoised } from "../models/memoised.ts";
import type { LearningModel } from "../models/model.ts";
import { mapOf, oneSkill } from "./changes.ts";
import { confirmedChanges } from "./check.ts";
import { namedChanges, wordsOf } from "./name.ts";
import { drawSample, hasEnoughStudents } from "./sample.ts";
import { finished, Search } from "./search.ts";

/** On the same students as the fit's own search would be. There is none if they are too few. */
export const searchOf: (model: LearningModel) => Search | undefined = /* @__PURE__ */ memoised(
  ({ responses, training, skills }) => {
    const sample = drawSample(responses, training.seed, skills.length);
    return hasEnoughStudents(sample) ? new Search(responses, sample) : undefined;
  },
);

/** The changes that `refine` would put to the tracer. */
export const proposedChanges: (model: LearningModel) => ChangeList | undefined = /* @__PURE__ */
  memoised((model) => {
    const [search, q] = [searchOf(model), qMatrix(model)];
    const changes = search && finished(confirmedChanges(search, mapOf(q), model.training.seed));
    return changes && namedChanges(q, changes, wordsOf(q.itemIds));
  });

/** In the quick model, whose twelve coefficients are all that is fitted to the map. */
export function gainOverOneSkill(model: LearningModel): LossGain | undefined {
  const q = qMatrix(model);
  return searchOf(model)?.gain(oneSkill(q.itemIds.length), mapOf(q), "all");
}
