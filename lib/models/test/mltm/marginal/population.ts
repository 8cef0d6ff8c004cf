import { mean } from "../../../../statistics/moments.ts";
import type { Loadings } from "../../../../wasm/levels.ts";
import type { ItemParameters, Population } from "../../../../wasm/parameters.ts";
import { spreadOf } from "../population.ts";
import { Adam } from "./adam.ts";

/** A skill's spreads are expected within half a logit of the other skills'. */
const LIKENESS = 4;
/** With few answers, the average spreads stay within a logit or so of these. */
const USUAL = { general: 1, specific: 1.5, bundles: 0.5 };
const SPREADS = ["general", "specific", "bundles"] as const;
/** Contrasts are drawn to 0, and so the correlations to those of one factor, with this precision. */
const CONTRAST_PRECISION = 4;
/** An anchored skill's mean is expected within two logits of where it was. */
const MEAN_PRECISION = 0.25;
/** A group's mean is expected within two logits of everyone's, and its skills' gaps within one of each other. */
const GAP_PRECISION = { overall: 0.25, between: 1 };
/** A group's spread is expected within a fifth of the others'. */
const SCALE_PRECISION = 25;
/** With this many chains a population goes half of the way to them; with fewer, its priors rule. */
const HALF_WAY_CHAINS = 400;
/**
 * Past this spread the items are so steep that chains overshoot, which would pass for a wider
 * population still. So only the gradient, which has its prior, takes a spread further.
 */
const WIDEST_MATCHED = 5;
const SMALLEST_SPREAD = 0.05;
const SMALLEST_SCALE = 0.3;

/**
 * Learns the population. Group j's level in skill k is mean_k + gap_jk + scale_j · (general_k · g +
 * Σ contrast_k · h + specific_k · z), where over all students the gaps average 0 and the scales 1.
 */
export class PopulationLearner {
  readonly population: Population;
  readonly bundleSpreads: Float32Array;
  readonly #startingMean?: Float32Array;
  readonly #parts: Record<"mean" | "general" | "specific" | "bundles" | "scales", Adam>;
  readonly #contrasts: Adam[];
  readonly #gaps: Adam[];
  readonly #shares: readonly number[];

  /** Unless anchors fix the scale, the mean is its origin and stays put. `shares` are the groups'. */
  constructor(
    { items, population: start }: { items: ItemParameters; population: Population },
    isAnchored: boolean,
    shares: readonly number[],
  ) {
    const { mean, general, specific, contrasts = [], groups = [] } = this.population =
      structuredClone(start);
    this.bundleSpreads = Float32Array.from(items.bundles?.spread ?? []);
    this.#contrasts = contrasts.map((loadings) => new Adam(loadings));
    this.#startingMean = isAnchored ? start.mean : undefined;
    this.#shares = shares;
    this.#gaps = groups.map((group) => new Adam(group.mean.map((own, k) => own - mean[k])));
    this.#parts = {
      mean: new Adam(mean),
      general: new Adam(general, mean.length > 2 ? -Infinity : SMALLEST_SPREAD),
      bundles: new Adam(this.bundleSpreads, SMALLEST_SPREAD),
      specific: new Adam(specific, SMALLEST_SPREAD),
      scales: new Adam(
        Float32Array.from(groups, (group) => group.specific[0] / specific[0]),
        SMALLEST_SCALE,
      ),
    };
  }

  /** `gradient` is the likelihood's, for each group. */
  step(gradient: readonly Loadings[], rates: { means: number; spreads: number }): void {
    const scales = this.#parts.scales.values;
    const { mean: centre } = this.population;
    const start = this.#startingMean;
    if (start) {
      const { slopes } = this.#parts.mean;
      slopes.forEach((_, k) => slopes[k] = (start[k] - centre[k]) * MEAN_PRECISION);
      for (const own of gradient) addScaled(slopes, own.mean, 1);
      this.#parts.mean.step(rates.means);
    }
    for (const part of SPREADS) {
      const { values, slopes } = this.#parts[part];
      const average = mean(values);
      for (let k = 0; k < values.length; k++) {
        slopes[k] = (average - values[k]) * LIKENESS + (USUAL[part] - average) / values.length;
      }
      for (let group = 0; group < gradient.length; group++) {
        addScaled(
          slopes,
          gradient[group][part],
          part !== "bundles" && scales.length > 0 ? scales[group] : 1,
        );
      }
      this.#parts[part].step(rates.spreads);
    }
    for (let at = 0; at < this.#contrasts.length; at++) {
      const { values, slopes } = this.#contrasts[at];
      for (let k = 0; k < values.length; k++) slopes[k] = -CONTRAST_PRECISION * values[k];
      for (let group = 0; group < gradient.length; group++) {
        addScaled(slopes, gradient[group].contrasts[at], scales.length > 0 ? scales[group] : 1);
      }
      // What all skills share is left to g, whose chain takes steps that allow for it.
      centreOnZero(slopes);
      this.#contrasts[at].step(rates.spreads);
      centreOnZero(values);
    }
    if (scales.length > 0) this.#stepGroups(gradient, rates);
  }

  /**
   * Moves the population to the chains, and returns the moves that keep their levels as they were.
   * `sums` is [groups][coordinates][Σ w, Σ w x, Σ w x², unused], in the order of lib/wasm/levels.ts.
   */
  matchMoments(sums: Float32Array, movesSpreads: boolean): Float32Array {
    const { mean: centre, general, specific, groups } = this.population;
    const shares = groups ? this.#shares : [1];
    const coordinates = sums.length / 4 / shares.length;
    // Each skill's z, and g. The others are left to their gradients.
    const matched = [...centre.keys(), coordinates - 1];
    const spreads = centre.map((_, k) => spreadOf(this.population, k));
    const moments = shares.map((_, group) =>
      matched.map((coordinate, k) => {
        const [weight, total, squares] = sums.subarray(4 * (group * coordinates + coordinate));
        const [shift, variance] = [total, squares - total * total / (weight || 1) - weight].map((
          sum,
        ) => sum / (weight + HALF_WAY_CHAINS));
        const follows = movesSpreads && (spreads[k] ?? Math.max(...spreads)) < WIDEST_MATCHED;
        return { shift, scale: follows ? Math.sqrt(1 + variance) : 1 };
      })
    );
    const overAll = (k: number, part: "shift" | "scale"): number =>
      shares.reduce((sum, share, group) => sum + share * moments[group][k][part], 0);
    const usual = moments[0].map((_, k) => ({
      shift: overAll(k, "shift"),
      scale: overAll(k, "scale"),
    }));
    const moves = new Float32Array(2 * shares.length * coordinates).map((_, at) => at % 2);
    moments.forEach((own, group) => {
      const shifts = own.map(({ shift }, k) => this.#startingMean ? shift : shift - usual[k].shift);
      const scale = mean(own.map(({ scale }, k) => scale / usual[k].scale));
      shifts.forEach((shift, k) =>
        moves.set([shift, scale * usual[k].scale], 2 * (group * coordinates + matched[k]))
      );
      for (const at of this.#contrasts.keys()) {
        moves[2 * (group * coordinates + centre.length + at) + 1] = scale;
      }
      const from = groups?.[group] ?? this.population;
      const target = groups ? this.#gaps[group].values : centre;
      for (let k = 0; k < centre.length; k++) {
        target[k] += from.general[k] * shifts.at(-1)! + from.specific[k] * shifts[k];
      }
      if (groups) this.#parts.scales.values[group] *= scale;
    });
    for (let k = 0; k < centre.length; k++) {
      general[k] *= usual.at(-1)!.scale;
      specific[k] *= usual[k].scale;
      // With anchors, what the groups' gaps have in common belongs to the mean.
      if (groups && this.#startingMean) {
        centre[k] += this.#overGroups((group) => this.#gaps[group].values[k]);
      }
    }
    if (groups) this.#settleGroups();
    return moves;
  }

  #stepGroups(gradient: readonly Loadings[], rates: { means: number; spreads: number }): void {
    const { general, specific, contrasts = [] } = this.population;
    const skills = general.length;
    const scales = this.#parts.scales.values;
    this.#gaps.forEach((gaps, group) => {
      const average = mean(gaps.values);
      gaps.slopes.set(
        gaps.values.map((gap, k) =>
          gradient[group].mean[k] + (average - gap) * GAP_PRECISION.between -
          (average * GAP_PRECISION.overall) / skills
        ),
      );
      gaps.step(rates.means);
    });
    this.#parts.scales.slopes.set(
      scales.map((scale, group) =>
        general.reduce((slope, shared, k) => {
          const own = gradient[group];
          return contrasts.reduce(
            (sum, loadings, at) => sum + own.contrasts[at][k] * loadings[k],
            slope + own.general[k] * shared + own.specific[k] * specific[k],
          );
        }, (1 - scale) * SCALE_PRECISION)
      ),
    );
    this.#parts.scales.step(rates.spreads / 2);
    this.#settleGroups();
  }

  #overGroups(valueOf: (group: number) => number): number {
    return this.#shares.reduce((sum, share, group) => sum + share * valueOf(group), 0);
  }

  #settleGroups(): void {
    const { mean: centre, general, specific, groups } = this.population;
    const scales = this.#parts.scales.values;
    const usualScale = this.#overGroups((group) => scales[group]);
    const usualGaps = centre.map((_, k) =>
      this.#overGroups((group) => this.#gaps[group].values[k])
    );
    groups!.forEach((own, group) => {
      scales[group] /= usualScale;
      for (let k = 0; k < centre.length; k++) {
        own.mean[k] = centre[k] + (this.#gaps[group].values[k] -= usualGaps[k]);
        own.general[k] = scales[group] * general[k];
        own.specific[k] = scales[group] * specific[k];
        this.#contrasts.forEach(({ values }, at) =>
          own.contrasts![at][k] = scales[group] * values[k]
        );
      }
    });
  }
}

function addScaled(totals: Float32Array, values: Float32Array, scale: number): void {
  for (let at = 0; at < totals.length; at++) totals[at] += scale * values[at];
}

function centreOnZero(values: Float32Array): void {
  const average = mean(values);
  for (let at = 0; at < values.length; at++) values[at] -= average;
}
