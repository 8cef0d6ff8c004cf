// A student's chances, such that a wrong answer never raises its own item's, nor a right one lowers it.
import { type AnswerRecords, partOfRecord } from "../../attempts/views/records.ts";
import { mean, meanProduct, sum } from "../../statistics/moments.ts";
import { exp, log } from "../../wasm/exact-math.ts";
import type { Posterior } from "./posterior.ts";

/** An answer moves its item's chance by about the chance's variance. Below this, noise can undo it. */
const FAINT_VARIANCE = 2.5e-4;
/** With more answers than this the posterior is narrow, and that noise is down to rounding. */
const SHORT_RECORD = 64;

/** P(correct) on each of `items`, given one student's answers. */
export function chancesGiven(
  posterior: Posterior,
  records: AnswerRecords,
  student: number,
  items: readonly number[],
): number[] {
  posterior.draw(records, student);
  const chances = items.map((item) => posterior.chance(item));
  const [first, end] = records.firstResponse.subarray(student, student + 2);
  if (end - first > SHORT_RECORD) return chances;

  const asked = new Set(items);
  const faint = [...new Set(records.item.subarray(first, end))]
    .filter((item) => asked.has(item) && variance(posterior.chanceDraws(item)) < FAINT_VARIANCE);
  const redone = new Map(
    faint.map((item) => [item, reweightedChance(posterior, records, student, item)]),
  );
  return items.map((item, at) => redone.get(item) ?? chances[at]);
}

/**
 * Draws without the answers to `item`, and weights each draw by their likelihood. The draws are
 * then the same whatever those answers were, so only Bayes' rule moves the chance.
 */
function reweightedChance(
  posterior: Posterior,
  records: AnswerRecords,
  student: number,
  item: number,
): number {
  const own = partOfRecord(records, student, (at) => records.item[at] === item);
  posterior.draw(partOfRecord(records, student, (at) => records.item[at] !== item), 0);
  const draws = Float64Array.from(posterior.chanceDraws(item));
  const fits = new Float64Array(draws.length);
  own.correct.forEach((correct, at) => {
    posterior.markDraws(item, own.credit?.[at] ?? correct).forEach((chance, draw) => {
      fits[draw] += (own.weight?.[at] ?? 1) * log(Math.max(chance, 1e-30));
    });
  });
  const best = Math.max(...fits);
  const weights = fits.map((fit) => exp(fit - best));
  // As a covariance, the move keeps its sign however small it is.
  const [meanDraw, meanWeight] = [mean(draws), mean(weights)];
  const move = sum(draws.map((chance, at) => (chance - meanDraw) * (weights[at] - meanWeight)));
  return posterior.chance(item) + move / sum(weights);
}

function variance(values: Float32Array): number {
  const centre = mean(values);
  return meanProduct(values, values) - centre * centre;
}
