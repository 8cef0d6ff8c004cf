import { sum } from "../../../../statistics/moments.ts";
import { MOST_CONTRASTS } from "../../../../wasm/marginal.ts";
import { choleskyColumns, type Population } from "../../../../wasm/parameters.ts";
import { Sampler } from "../../../../wasm/sampler.ts";
import { NO_ANSWERS } from "../../records.ts";
import { summaryItems } from "../posterior.ts";
import type { Cohort } from "./cohort.ts";
import type { Outcome } from "./fitter.ts";
import { roundSchedule } from "./schedules.ts";
import type { Draft, Trainer } from "./train.ts";

const ROUND_STEPS = 100;
const BRIEF_ROUND_STEPS = 50;
/** Few answers pull weakly, so a short round could pass for a settled one; and steps are cheap. */
export const SMALL_DATA = { answers: 20_000, roundSteps: 300 };
const PROBE_STEPS = 32;
/** However many answers an item has, a change in its chances below this is of no account. */
const NEGLIGIBLE_CHANGE = 0.005;

/**
 * Trains in rounds, each from the full learning rate down to nearly none, until one leaves the items' chances
 * within sampling error of where it found them. A last, gentle round averages the noise away.
 */
export async function converge(
  start: Draft,
  trainer: Trainer,
  mostPasses: number,
  isBrief: boolean,
): Promise<Outcome> {
  const { context: { monitor }, sample: data } = trainer;
  const lastEpoch = monitor.epochs + mostPasses;
  let rounds = 0;
  const round = (draft: Draft, peak: number, steps: number): Promise<Draft> =>
    trainer.train(draft, roundSchedule(peak, steps, lastEpoch - monitor.epochs), ++rounds);

  const probes = summaryItems(start);
  // About the sampling error in the chances of an item with a few parameters and this many answers.
  const tolerances = probes.map((item) =>
    Math.max(NEGLIGIBLE_CHANGE, 1 / Math.sqrt(trainer.itemWeights[item] + 1))
  );
  const isSmall = data.records.answers < SMALL_DATA.answers;
  const steps = isBrief ? BRIEF_ROUND_STEPS : ROUND_STEPS;
  let draft = start;
  let before = chancesAtProbes(draft, probes, data);
  let converged = false;
  while (!converged && monitor.epochs < lastEpoch) {
    monitor.begin("fitting", 0.25);
    draft = await round(draft, 1, isSmall ? SMALL_DATA.roundSteps : steps);
    const after = chancesAtProbes(draft, probes, data);
    const changes = after.map((chances, at) =>
      meanSquareGap(chances, before[at]) / (tolerances[at] * tolerances[at])
    );
    // A brief round, or one on few answers, moves less. So does one that the limit cut short, whether or not there is further to go.
    converged = sum(changes) <= (isBrief || isSmall ? 0.5 : 1) * probes.length &&
      monitor.epochs < lastEpoch;
    before = after;
  }
  monitor.begin("settling", 0.4);
  if (monitor.epochs < lastEpoch) draft = await round(draft, 0.3, steps);
  return { draft, converged };
}

/** Each probe item's chances for one fixed sample of the population, whatever its scale. */
function chancesAtProbes(
  { items, population }: Draft,
  probes: readonly number[],
  { records }: Cohort,
): Float32Array[] {
  return records.core().scratch(() => {
    const sampler = new Sampler({ ...items, bundles: undefined }, triangular(population), {
      steps: PROBE_STEPS,
      core: records.core(),
    });
    sampler.draw(NO_ANSWERS, 0);
    return probes.map((item) => sampler.chanceDraws(item));
  });
}

/** The same levels from one fixed choice of factors. Others would do as well, so a settled fit's may drift. */
function triangular(population: Population): Population {
  // With many skills the contrasts' own noise would never let a fit settle.
  if (population.mean.length > MOST_CONTRASTS + 1) {
    return { ...population, contrasts: [], groups: undefined };
  }
  const [general, ...contrasts] = choleskyColumns(population).map((own) => Float32Array.from(own));
  return { mean: population.mean, general, contrasts, specific: general.map(() => 0) };
}

function meanSquareGap(a: Float32Array, b: Float32Array): number {
  return sum(a.map((value, at) => (value - b[at]) * (value - b[at]))) / a.length;
}
