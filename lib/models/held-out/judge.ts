// What a fit's predictions of held-out answers come to.
import { passRates } from "../../attempts/views/pass-rates.ts";
import type { StepResponses } from "../../attempts/views/steps.ts";
import { hashText, mix } from "../../statistics/random.ts";
import { surprise } from "../metrics.ts";
import type { TrainingSummary } from "../model.ts";
import type { Fold } from "./folds.ts";

/** Students are hashed into this many clusters, a power of two, whose losses give the error of a difference. */
const CLUSTERS = 128;

/**
 * Sets the `chances` of each fold's judged answers beside the items' pass rates in the rest. The
 * steps of one mark count as one answer, so the loss is that of the exact mark. The `outcomes` may
 * be shares of the marks.
 */
export function judge(
  responses: StepResponses,
  folds: readonly Fold[],
  chances: readonly ArrayLike<number>[],
  outcomes: ArrayLike<number> = responses.correct,
): Pick<TrainingSummary, "heldOut" | "judged"> {
  const { studentIds, itemIds, student, item, correct, weight, leadStep } = responses;
  const itemKeys = Uint32Array.from(itemIds, (id) => mix(hashText(id)));
  const [weights, losses] = [new Float64Array(CLUSTERS), new Float64Array(CLUSTERS)];
  let [count, totalWeight, loss, itemMeansLoss, answers] = [0, 0, 0, 0, 0];
  folds.forEach(({ skip, judged, passRates: given }, fold) => {
    const rates = given ?? passRates(responses, "item", skip, outcomes);
    let owner = -1, key = 0;
    judged.forEach((at, place) => {
      if (student[at] !== owner) key = hashText(studentIds[owner = student[at]]) | 0;
      const share = weight ? weight[at] : 1;
      const own = share * surprise(chances[fold][place], outcomes[at]);
      losses[key & (CLUSTERS - 1)] += own;
      loss += own;
      itemMeansLoss += share * surprise(rates[item[at]], outcomes[at]);
      const part = Math.round(1e6 * (outcomes[at] - correct[at]));
      answers =
        (answers + mix(key + itemKeys[item[at]] + correct[at] + Math.round(2000 * share) + part)) |
        0;
      if (leadStep && leadStep[item[at]] !== item[at]) return;
      weights[key & (CLUSTERS - 1)] += share;
      totalWeight += share;
      count++;
    });
  });
  if (totalWeight === 0) return { heldOut: null };
  return {
    heldOut: {
      responses: count,
      logLoss: loss / totalWeight,
      itemMeansLogLoss: itemMeansLoss / totalWeight,
    },
    judged: { answers: answers >>> 0, weights: [...weights], losses: [...losses] },
  };
}
