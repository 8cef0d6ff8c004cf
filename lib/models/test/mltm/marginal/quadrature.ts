// One skill on a plain test, fitted by EM on a grid of levels. It has the chains' priors, and none
// of their noise.
import { clamp } from "../../../../statistics/clamp.ts";
import { exp } from "../../../../wasm/exact-math.ts";
import type { Population } from "../../../../wasm/parameters.ts";
import { type LevelSums, PatternKernel } from "../../../../wasm/patterns.ts";
import { answersOf } from "../../../../wasm/stored-records.ts";
import { spreadOf } from "../population.ts";
import type { Cohort } from "./cohort.ts";
import type { Fitter, Outcome } from "./fitter.ts";
import { ITEM_PRIOR_PRECISIONS, priorsFrom } from "./priors.ts";
import { type Part, passRatesOf, thinned } from "./sample.ts";
import { gatesFromQ, startFrom } from "./start.ts";
import type { Context, Draft } from "./train.ts";

/** A student costs as much as the test has items, however few they answered. */
const MOST_ITEMS = 250;
/** EM finds the items' modes. With fewer answers than this their means, which chains find, predict better. */
const FEWEST_ANSWERS_AN_ITEM = 100;
/** A fit ends when an epoch moves the chances by less than this χ² an item, or an answer. */
const TOLERANCE = { anItem: 0.005, anAnswer: 1e-6 };
/** How many times that a rough fit may be out. */
const ROUGHNESS = 10;
/** Enough for the pass rates that start a fit. */
const START_ANSWERS_AN_ITEM = 500;
const USUAL_EPOCHS = 10;
/** The population's spread, in logits. Its prior is N(usual, 1). */
const SPREAD = { start: 1.3, usual: 1.8, least: 0.07, most: 30 };
/** The slopes answer to a wrong spread too, so the spread goes only part of the way, and less if it swings. */
const STRIDE = { longest: 0.6, recovery: 1.2 };
const LONGEST_STEP = 0.5;
/** A high figure for an answer's information, and how many spreads of a posterior nodes may be apart. */
const GRID = { information: 0.2, spacing: 2.2, mostLogits: 1.5, leastGap: 0.035 };

export function suitsQuadrature({ records, items, group, hasRepeats, bundles }: Cohort): boolean {
  return items <= MOST_ITEMS && records.answers >= FEWEST_ANSWERS_AN_ITEM * items &&
    !group && !records.isWeighted && !hasRepeats && !bundles;
}

export class QuadratureFitter implements Fitter {
  constructor(readonly cohort: Cohort, readonly epochs: number, readonly context: Context) {}

  async roughly(part: Part, isUncounted: boolean): Promise<Draft> {
    return (await this.#fit(this.#startFor(part), part, ROUGHNESS, isUncounted)).draft;
  }

  fully(start: Draft): Promise<Outcome> {
    return this.#fit(start, { students: this.cohort.everyone }, 1, false);
  }

  #startFor({ students, skip }: Part): Draft {
    const { records, items } = this.cohort;
    const rates = passRatesOf(
      this.cohort,
      thinned(records, students, START_ANSWERS_AN_ITEM * items),
      skip,
    );
    const gates = gatesFromQ({ needs: Array.from(rates, () => [0]) });
    const population = populationOf(SPREAD.start);
    return startFrom(gates, 1, rates, this.context.pure, 0, { population, items: new Map() });
  }

  #fit(start: Draft, part: Part, roughness: number, isUncounted: boolean): Promise<Outcome> {
    return this.cohort.records.core().scratchAsync(() =>
      this.#iterate(start, part, roughness, isUncounted)
    );
  }

  async #iterate(
    start: Draft,
    part: Part,
    roughness: number,
    isUncounted: boolean,
  ): Promise<Outcome> {
    const { cohort, context: { monitor, pure } } = this;
    const { items, longRecord, records } = cohort;
    const tolerance = roughness *
      Math.max(TOLERANCE.anItem * items, TOLERANCE.anAnswer * answersOf(records, part.students));
    const kernel = new PatternKernel(records, { ...cohort, ...part }, start.items);
    let { priors } = start;
    let spread = spreadOf(start.population, 0);
    const redraw = (): number => {
      const gap = GRID.spacing / Math.sqrt(1 + GRID.information * longRecord * spread * spread);
      return kernel.draw(spread, Math.max(GRID.leastGap, Math.min(gap, GRID.mostLogits / spread)));
    };

    redraw();
    let [converged, stride, lastStep] = [false, STRIDE.longest, 0];
    for (let epoch = 1; !converged && epoch <= this.epochs; epoch++) {
      const sums = kernel.count();
      const [mean, precision] = priors.difficulty;
      const loss = kernel.step({
        means: [...priors.itemMeans, mean],
        precisions: [...ITEM_PRIOR_PRECISIONS, precision],
        pure,
      });
      const unit = kernel.rescale((spread * sums.levels) / sums.students);
      const step = spreadStep(sums, spread);
      stride = step * lastStep < 0
        ? stride / 2
        : Math.min(STRIDE.longest, STRIDE.recovery * stride);
      lastStep = step;
      spread = clamp(unit * spread * exp(stride * step), SPREAD.least, SPREAD.most);
      priors = priorsFrom(kernel.moments(precision), items, items);
      converged = redraw() < tolerance;
      const done = epoch / (epoch + USUAL_EPOCHS);
      await (isUncounted ? monitor.report(done) : monitor.epoch(done, loss));
    }
    const fitted = { items: kernel.items(priors.difficulty[1]), population: populationOf(spread) };
    return { draft: { ...start, ...fitted, priors }, converged };
  }
}

/** One skill cannot tell the general factor from its own, so each has half of the variance. */
function populationOf(spread: number): Population {
  const half = (): Float32Array => Float32Array.of(spread * Math.SQRT1_2);
  return { mean: Float32Array.of(0), general: half(), specific: half() };
}

/**
 * A step of Fisher's scoring for log σ. With reliability ρ, n students carry the information 2 n ρ²,
 * where plain EM would take it for 2 n, and crawl on a short test.
 */
function spreadStep(
  { students, levels, squares, squaredMeans }: LevelSums,
  spread: number,
): number {
  const gradient = squares - (levels * levels) / students - students +
    spread * (SPREAD.usual - spread);
  const reliability = 1 - (squares - squaredMeans) / students;
  const step = gradient /
    (2 * students * reliability * reliability + spread * Math.max(spread, SPREAD.usual));
  return clamp(step, -LONGEST_STEP, LONGEST_STEP);
}
