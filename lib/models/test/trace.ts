// A model of a test, following a log: it takes each student's level to stay the same throughout.
import type { Attempts } from "../../attempts/types.ts";
import { groupBy, positionsIn } from "../../attempts/views/records.ts";
import { notice, noticed } from "../../notices/notice.ts";
import { mean, meanProduct } from "../../statistics/moments.ts";
import { say, sentences, setting } from "../../text/message.ts";
import { weightedSum } from "../../wasm/draws.ts";
import { summaryItems } from "../items.ts";
import { unknownIds } from "../lookup.ts";
import { clampChance } from "../metrics.ts";
import type { Predictions, TestModel } from "../model.ts";
import { posteriorOf } from "./families.ts";
import { sharesOfMarks } from "./overall.ts";

/**
 * The posterior is drawn afresh when the answers have grown by this factor. In between, the draws
 * are weighted by the new answers' likelihood, so that time grows no faster than the log.
 */
const REDRAW_GROWTH = 1.1;

export function traceTest(model: TestModel, attempts: Attempts): Predictions {
  const { itemIds } = model.responses;
  const { order, correct, credit } = attempts;
  const positionOf = positionsIn(itemIds, attempts.itemIds);
  const [posterior, standIns] = [posteriorOf(model), summaryItems(model)];
  const probabilities = new Float64Array(correct.length);
  const { starts, positions } = groupBy(attempts.student, attempts.studentIds.length);
  for (let student = 0; student < attempts.studentIds.length; student++) {
    const own = positions.subarray(starts[student], starts[student + 1]);
    if (order) own.sort((a, b) => order[a] - order[b] || a - b);
    const seen: number[] = [];
    let [drawnAt, weights] = [-1, new Float32Array()];
    let typical: Float32Array | undefined;
    for (const at of own) {
      if (seen.length > REDRAW_GROWTH * drawnAt) {
        posterior.draw({
          firstResponse: Uint32Array.of(0, seen.length),
          item: Uint32Array.from(seen, (earlier) => positionOf[attempts.item[earlier]]),
          correct: Uint8Array.from(seen, (earlier) => correct[earlier]),
          credit: credit && Float32Array.from(seen, (earlier) => credit[earlier]),
        }, 0);
        [drawnAt, weights, typical] = [
          seen.length,
          new Float32Array(posterior.drawCount()).fill(1),
          undefined,
        ];
      }
      const item = positionOf[attempts.item[at]];
      const chances = item >= 0 ? posterior.chanceDraws(item) : typical ??= weightedSum(
        standIns.map((other) => posterior.chanceDraws(other)),
        sharesOfMarks(model, standIns),
      );
      probabilities[at] = clampChance(meanProduct(chances, weights));
      if (item < 0) continue;
      seen.push(at);
      const fits = posterior.markDraws(item, credit?.[at] ?? correct[at]);
      const updated = weights.map((weight, draw) => weight * clampChance(fits[draw]));
      const total = mean(updated);
      weights = updated.map((weight) => weight / total);
    }
  }
  const text = sentences(
    `The ${model.method} method takes each student's level to stay the same.`,
    say`To follow learning, train with ${setting("method", "tracing")}.`,
  );
  return {
    probabilities,
    ...noticed([
      notice("no-learning-followed", "warning", text),
      ...unknownIds("item", itemIds, attempts.itemIds, "and falls back on the population of items"),
    ]),
  };
}
