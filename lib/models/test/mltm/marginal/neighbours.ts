// Runs of neighbouring questions whose answers go together more than a fit explains, as those on one
// passage do. The evidence is the correlation of residuals (Yen's Q3), less what the fit itself causes.
import { withBatchSampler } from "../../../../wasm/batch-sampler.ts";
import { log } from "../../../../wasm/exact-math.ts";
import { type MainLink, type PairSums, pairSums } from "../../../../wasm/pair-sums.ts";
import { JUDGING_STEPS } from "../../../../wasm/scorer.ts";
import { type Item, unpackItems } from "../links.ts";
import type { Cohort } from "./cohort.ts";
import { forScoring } from "./given-order.ts";
import { thinned } from "./sample.ts";
import type { Context, Fitted } from "./train.ts";

const LONGEST_RUN = 15;
/** Fewer cannot show both a skill and a run. */
const FEWEST_QUESTIONS = 6;
const ENOUGH_ANSWERS = { inAll: 30_000, anItem: 300 };
/** The share by which a pair must raise the variance of its total, to matter. It grows with a run's root. */
const NOTABLE_INFLATION = 0.12;
/** A run's z² must pass 2 log(questions) by this to be fitted. Chance does that on 3 to 5% of tests. */
const LEAST_EXCESS = 4;
/** Runs are sure once they pass that by this much in all, which chance does on under 1%. */
const SURE_EVIDENCE = 8;

/** `orders` and the runs have each question as its first step, by the cohort's numbers. */
export async function dependentRuns(
  fitted: Fitted,
  cohort: Cohort,
  orders: readonly (readonly number[])[],
  { threads }: Context,
): Promise<{ runs: number[][]; areSure: boolean }> {
  if (orders[0].length < FEWEST_QUESTIONS) return { runs: [], areSure: false };
  const { records, group, isLaterStep } = cohort;
  const enough = Math.max(ENOUGH_ANSWERS.inAll, ENOUGH_ANSWERS.anItem * cohort.items);
  const students = thinned(records, cohort.everyone, enough);
  const population = forScoring(fitted.population, cohort);
  const posteriors = await withBatchSampler(
    { records, items: fitted.items, population, group, steps: JUDGING_STEPS, threads },
    (sampler) => sampler.posteriors(students),
  );
  const items = unpackItems(fitted.items);
  const { runs, evidence } = orders.map((order) => {
    const placeOf = new Uint32Array(items.length);
    order.forEach((step, place) => placeOf[step] = place);
    isLaterStep?.forEach((isLater, step) => placeOf[step] = placeOf[step - isLater]);
    const links = items.map((item, step) => mainLink(item, placeOf[step]));
    return bestRuns(order, pairSums(records, students, posteriors, links, order.length));
  }).reduce((best, own) => own.evidence > best.evidence ? own : best);
  return { runs, areSure: evidence > SURE_EVIDENCE };
}

function mainLink({ links, slope, guess, slip }: Item, place: number): MainLink {
  const pull = (link: Item["links"][number]): number => link.gate + link.difficulty / 100;
  const { skill, gate } = links.reduce((best, link) => pull(link) > pull(best) ? link : best);
  return { place, skill, steepness: (slope * gate) / (1 - guess - slip), guess, ceiling: 1 - slip };
}

/** Cuts the order into runs and single questions, so that the runs' z² beyond chance sum to the most. */
function bestRuns(
  order: readonly number[],
  { squares, products, squaredProducts }: PairSums,
): { runs: number[][]; evidence: number } {
  const threshold = 2 * log(order.length) + LEAST_EXCESS;
  const longest = Math.min(LONGEST_RUN, order.length >> 1);
  const best = [{ evidence: 0, length: 0 }];
  for (let end = 1; end <= order.length; end++) {
    best[end] = { evidence: best[end - 1].evidence, length: 1 };
    let [total, noise, variance] = [0, 0, squares(end - 1)];
    for (let first = end - 2; first >= Math.max(0, end - longest); first--) {
      variance += squares(first);
      for (let later = first + 1; later < end; later++) {
        total += products(first, later);
        noise += squaredProducts(first, later);
      }
      if (!(2 * total > NOTABLE_INFLATION * Math.sqrt(end - first - 1) * variance)) continue;
      const evidence = best[first].evidence + (total * total) / noise - threshold;
      if (evidence > best[end].evidence) best[end] = { evidence, length: end - first };
    }
  }
  const runs = [];
  for (let end = order.length; end > 0; end -= best[end].length) {
    if (best[end].length > 1) runs.unshift(order.slice(end - best[end].length, end));
  }
  return { runs, evidence: best[order.length].evidence };
}
