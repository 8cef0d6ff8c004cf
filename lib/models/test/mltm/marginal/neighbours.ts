// Runs of neighbouring questions whose answers go together more than a fit explains, as those on one
// passage do. The evidence is the correlation of residuals (Yen's Q3), less what the fit itself causes.
import { BatchSampler } from "../../../../wasm/batch-sampler.ts";
import { log } from "../../../../wasm/exact-math.ts";
import { JUDGING_STEPS } from "../../../../wasm/scorer.ts";
import { type Item, unpackItems } from "../links.ts";
import { answersOf, type Cohort } from "./cohort.ts";
import { forScoring } from "./given-order.ts";
import { thinned } from "./sample.ts";
import type { Context, Fitted } from "./train.ts";

const LONGEST_RUN = 15;
/** Fewer cannot show both a skill and a run. */
const FEWEST_QUESTIONS = 6;
const ENOUGH_ANSWERS = { inAll: 30_000, anItem: 300 };
/** The share by which a pair must raise the variance of its total, to matter. It grows with a run's root. */
const NOTABLE_INFLATION = 0.12;
/** A run's z² must pass 2 log(questions) by this, which chance does on few tests. */
const SURE_EXCESS = 4;

/** Each student's answers, as the questions that they were to. */
interface Residuals {
  readonly firstAnswer: Uint32Array;
  /** The question's first step. */
  readonly question: Uint32Array;
  readonly residual: Float32Array;
  /** The skill that the answer hangs on most, and the spread that doubt about it gives the chance. */
  readonly skill: Uint16Array;
  readonly doubt: Float32Array;
}

/** `orders` and the runs have each question as its first step, by the cohort's numbers. */
export async function dependentRuns(
  fitted: Fitted,
  cohort: Cohort,
  orders: readonly (readonly number[])[],
  context: Context,
): Promise<number[][]> {
  if (orders[0].length < FEWEST_QUESTIONS) return [];
  const residuals = await residualsOf(fitted, cohort, context);
  return orders.map((order) => bestRuns(order, pairSums(residuals, order, cohort.items)))
    .reduce((best, own) => own.evidence > best.evidence ? own : best).runs;
}

async function residualsOf(
  { items, population }: Fitted,
  cohort: Cohort,
  { threads }: Context,
): Promise<Residuals> {
  const { records, isLaterStep } = cohort;
  const enough = Math.max(ENOUGH_ANSWERS.inAll, ENOUGH_ANSWERS.anItem * cohort.items);
  const students = thinned(records, cohort.everyone, enough);
  const sampler = new BatchSampler(items, forScoring(population, cohort), JUDGING_STEPS, threads);
  const chances = await sampler.chances(records, students);
  const moments = await sampler.moments(records, students);
  const mainLinks = unpackItems(items).map(mainLink);
  const leads = new Uint32Array(cohort.items);
  for (let at = 1; at < leads.length; at++) leads[at] = isLaterStep?.[at] ? leads[at - 1] : at;

  const count = answersOf(records, students);
  const found = {
    firstAnswer: new Uint32Array(students.length + 1),
    question: new Uint32Array(count),
    residual: new Float32Array(count),
    skill: new Uint16Array(count),
    doubt: new Float32Array(count),
  };
  const { firstResponse, item, correct, weight } = records;
  for (let place = 0, to = 0; place < students.length; place++) {
    for (
      let at = firstResponse[students[place]];
      at < firstResponse[students[place] + 1];
      at++, to++
    ) {
      const { skill, steepness, guess, ceiling } = mainLinks[item[at]];
      const rise = steepness * (chances[to] - guess) * (ceiling - chances[to]);
      const variance = moments[4 * (place * population.mean.length + skill) + 1];
      const share = weight ? Math.min(1, weight[at]) : 1;
      found.question[to] = leads[item[at]];
      found.residual[to] = share * (correct[at] - chances[to]);
      found.skill[to] = skill;
      // A chance that is averaged over the posterior rises less than one at a point.
      found.doubt[to] = share * rise * Math.sqrt(variance) / (1 + steepness * rise * variance);
    }
    found.firstAnswer[place + 1] = to;
  }
  return found;
}

function mainLink(
  { links, slope, guess, slip }: Item,
): Record<"skill" | "steepness" | "guess" | "ceiling", number> {
  const pull = (link: Item["links"][number]): number => link.gate + link.difficulty / 100;
  const { skill, gate } = links.reduce((best, link) => pull(link) > pull(best) ? link : best);
  return { skill, steepness: (slope * gate) / (1 - guess - slip), guess, ceiling: 1 - slip };
}

/** [places][lag]: sums over students, for a question and the one `lag` places before it. */
interface PairSums {
  readonly products: Float64Array;
  readonly squaredProducts: Float64Array;
}

/**
 * Residuals from one posterior are negatively correlated, by the covariance of their chances. With
 * that added back, a product's mean is 0 where the fit holds. Lag 0 has the plain squares.
 */
function pairSums(
  { firstAnswer, question, residual, skill, doubt }: Residuals,
  order: readonly number[],
  items: number,
): PairSums {
  const placeOf = new Uint32Array(items);
  order.forEach((own, place) => placeOf[own] = place);
  const products = new Float64Array(LONGEST_RUN * order.length);
  const squaredProducts = products.slice();
  const [residuals, doubts, skills] = [0, 1, 2].map(() => new Float32Array(order.length));
  const answered = new Int32Array(order.length).fill(-1);
  const places: number[] = [];
  for (let who = 0; who < firstAnswer.length - 1; who++) {
    places.length = 0;
    for (let at = firstAnswer[who]; at < firstAnswer[who + 1]; at++) {
      const place = placeOf[question[at]];
      if (answered[place] !== who) places.push(place);
      answered[place] = who;
      residuals[place] += residual[at];
      doubts[place] += doubt[at];
      skills[place] = skill[at];
    }
    for (const place of places) {
      const own = residuals[place], ownDoubt = doubts[place], ownSkill = skills[place];
      products[LONGEST_RUN * place] += own * own;
      for (let lag = Math.min(LONGEST_RUN - 1, place); lag > 0; lag--) {
        const other = place - lag;
        const product = own * residuals[other] +
          (skills[other] === ownSkill ? ownDoubt * doubts[other] : 0);
        products[LONGEST_RUN * place + lag] += product;
        squaredProducts[LONGEST_RUN * place + lag] += product * product;
      }
    }
    for (const place of places) residuals[place] = doubts[place] = 0;
  }
  return { products, squaredProducts };
}

/** Cuts the order into runs and single questions, so that the runs' z² beyond chance sum to the most. */
function bestRuns(
  order: readonly number[],
  { products, squaredProducts }: PairSums,
): { runs: number[][]; evidence: number } {
  const threshold = 2 * log(order.length) + SURE_EXCESS;
  const longest = Math.min(LONGEST_RUN, order.length >> 1);
  const best = [{ evidence: 0, length: 0 }];
  for (let end = 1; end <= order.length; end++) {
    best[end] = { evidence: best[end - 1].evidence, length: 1 };
    let [total, noise, variance] = [0, 0, products[LONGEST_RUN * (end - 1)]];
    for (let first = end - 2; first >= Math.max(0, end - longest); first--) {
      variance += products[LONGEST_RUN * first];
      for (let later = first + 1; later < end; later++) {
        total += products[LONGEST_RUN * later + later - first];
        noise += squaredProducts[LONGEST_RUN * later + later - first];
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
