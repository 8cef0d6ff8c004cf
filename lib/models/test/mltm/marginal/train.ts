// Stochastic approximation: the students' chains and the items take turns to move.
import { mix } from "../../../../statistics/random.ts";
import { MarginalKernel, type Start } from "../../../../wasm/marginal.ts";
import type { Threads } from "../../../../wasm/threads.ts";
import { Tiling } from "../../../../wasm/tiling.ts";
import type { Monitor } from "../../../monitor.ts";
import { itemAt, linksWhere, packItems, unpackItems } from "../links.ts";
import { PopulationLearner } from "./population.ts";
import { ITEM_PRIOR_PRECISIONS, linkMoments, type Priors, priorsFrom } from "./priors.ts";
import { groupShares, type Sample } from "./sample.ts";
import { ramp, type Schedule } from "./schedules.ts";

const RATE = 0.05;
/** Slopes are on a finer scale than difficulties. */
const FINE_RATE = 0.3;
/** New chains start at the mean, and take this many passes to spread out before the items move. */
const WARM_UP_PASSES = 4;
/** Information changes slowly, so once the chains have settled it is measured one pass in this many. */
const MEASURING_GAP = 6;
const SLOWEST_ADAPTATION = 0.02 * MEASURING_GAP;
const SLOWEST_INFORMATION_RATE = 0.05 * MEASURING_GAP;
/** The population is matched to the chains' moments only in this share of a run, as they are noisy. */
const MATCHING_UNTIL = 0.7;
/** The share of the bound's penalty that an open gate pays. All of it shuts needed gates. */
const GATE_COST = 0.5;
/**
 * The further charge that keeps gates from opening by chance, for each unit of the log odds against a
 * link. It comes in between these numbers of items a skill: with fewer, even weak links hold a skill up.
 */
const GATE_CHARGE = { rate: 0.3, from: 2, to: 20 };
/** Enough for a steady step. On a short test that makes for more steps a pass, and so fewer passes. */
const BLOCK_ANSWERS_AN_ITEM = { usual: 300, brief: 600 };
/** A gate that closes this far is dropped, and costs no more time. */
const DROPPED_GATE = 0.02;

/** A fit in progress. */
export interface Draft extends Start {
  readonly priors: Priors;
}

export type Fitted = Pick<Draft, "items" | "population">;

/** What stays the same through a whole fit. */
export interface Context {
  readonly pure: boolean;
  readonly seed: number;
  readonly threads: Threads;
  readonly monitor: Monitor;
  /** Whether the fit only serves to describe another, so that its passes are not counted. */
  readonly isUncounted?: boolean;
  /** Whether its runs are too short to average out the noise of small blocks. */
  readonly isBrief?: boolean;
}

/** Trains any number of drafts on one sample, which it packs in the records' core. */
export class Trainer {
  readonly #tiling: Tiling;
  readonly #groupShares: number[];

  /** `skills` is about how many the drafts will have. */
  constructor(readonly sample: Sample, skills: number, readonly context: Context) {
    this.#tiling = new Tiling(
      sample,
      skills,
      context.threads,
      BLOCK_ANSWERS_AN_ITEM[context.isBrief ? "brief" : "usual"] * sample.items,
    );
    this.#groupShares = groupShares(sample, sample.students);
  }

  /** The weight of each item's answers. */
  get itemWeights(): Float64Array {
    return this.#tiling.itemWeights;
  }

  /** Each `round` of one draft has noise of its own. */
  train(draft: Draft, schedule: Schedule, round = 0): Promise<Draft> {
    return this.#tiling.core.scratchAsync(() => this.#run(draft, schedule, round));
  }

  async #run(draft: Draft, schedule: Schedule, round: number): Promise<Draft> {
    const { monitor, pure, seed, isUncounted } = this.context;
    const kernel = new MarginalKernel(draft, this.#tiling, mix(mix(seed) + round));
    const items = draft.isFixed.length;
    const anchors = Array.from(draft.isFixed.keys()).filter((item) => draft.isFixed[item]);
    const anchorMoments = linkMoments(
      anchors.map((item) => itemAt(draft.items, item)),
      draft.population.mean.length,
    );
    const learner = new PopulationLearner(draft, anchors.length > 0, this.#groupShares);
    const charge = GATE_CHARGE.rate *
      ramp(items / draft.population.mean.length, GATE_CHARGE.from, GATE_CHARGE.to);
    const blocks = this.#tiling.tiles.length;
    const wanted = Math.max(schedule.fewestPasses, Math.ceil(schedule.steps / blocks));
    const passes = Math.min(schedule.mostPasses, wanted + (draft.chains ? 0 : WARM_UP_PASSES));
    const warmUp = draft.chains ? 0 : Math.min(WARM_UP_PASSES, Math.floor(passes / 2));

    let { priors } = draft;
    let [steps, measuredSteps, measuredPasses, loss] = [0, 0, 0, 0];
    for (let pass = 0; pass < passes; pass++) {
      const measures = pass <= warmUp || pass % MEASURING_GAP === 0;
      const adaptation = !measures
        ? 0
        : Math.max(SLOWEST_ADAPTATION, draft.chains ? 0 : 2 / (2 + measuredPasses++));
      if (measures) loss = 0;
      for (let block = 0; block < blocks; block++) {
        const sweep = await kernel.sweep(block, pass, adaptation);
        loss -= sweep.logLikelihood / this.#tiling.totalWeight;
        if (block > 0) await monitor.yieldIfDue();
        if (pass < warmUp) {
          kernel.forgetGradients();
          continue;
        }
        const done = steps++ / ((passes - warmUp) * blocks);
        const rate = RATE * schedule.rate(done);
        const moments = await kernel.stepItems({
          difficultyRate: rate,
          gateRate: 2 * rate,
          itemRates: pure ? [0, 0, 0] : [FINE_RATE * rate, rate, rate],
          itemPriorMeans: priors.itemMeans,
          itemPriorPrecisions: ITEM_PRIOR_PRECISIONS,
          skillPriors: priors.difficulty,
          informationRate: measures ? Math.max(1 / ++measuredSteps, SLOWEST_INFORMATION_RATE) : 0,
          gateCost: GATE_COST,
          gateCharge: charge * -priors.gateLogit,
          gatePriorLogit: priors.gateLogit,
        });
        for (let at = 0; at < moments.length; at++) moments[at] += anchorMoments[at];
        priors = priorsFrom(moments, items, items - anchors.length);
        learner.step(sweep.populationGradient, {
          means: rate,
          spreads: rate * (schedule.spreadRate?.(done) ?? 1),
        });
        kernel.setPopulation(learner.population, learner.bundleSpreads);
      }
      const done = (pass + 1) / passes;
      if (measures && pass >= warmUp && done < MATCHING_UNTIL) {
        kernel.standardiseChains((sums) =>
          learner.matchMoments(sums, (schedule.spreadRate?.(done) ?? 1) > 0)
        );
        kernel.setPopulation(learner.population, learner.bundleSpreads);
      }
      await (isUncounted ? monitor.report(done) : monitor.epoch(done, loss));
    }

    const { bundles } = draft.items;
    const learned = unpackItems(kernel.items()).map((item, at) =>
      draft.isFixed[at]
        ? itemAt(draft.items, at)
        : { ...item, links: linksWhere(item.links, ({ gate }) => gate >= DROPPED_GATE) }
    );
    return {
      ...draft,
      items: {
        ...packItems(learned),
        ...bundles && { bundles: { ...bundles, spread: learner.bundleSpreads } },
      },
      population: learner.population,
      priors,
      chains: kernel.chains(),
    };
  }
}
