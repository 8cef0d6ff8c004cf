import { mean } from "../../../../statistics/moments.ts";
import type { Population } from "../../../../wasm/parameters.ts";
import { spreadOf } from "../population.ts";
import { Adam } from "./adam.ts";

/** A skill's spreads are expected within half a logit of the other skills'. */
const LIKENESS = 4;
/** With few answers, the average spreads stay within a logit or so of these. */
const USUAL = { general: 1, specific: 1.5 };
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
 * specific_k · z), where over all students the gaps average 0 and the scales 1.
 */
export class PopulationLearner {
  readonly population: Population;
  readonly #startingMean?: Float32Array;
  readonly #parts: Record<"mean" | "general" | "specific" | "scales", Adam>;
  readonly #gaps: Adam[];
  readonly #shares: readonly number[];

  /** Unless anchors fix the scale, the mean is its origin and stays put. `shares` are the groups'. */
  constructor(start: Population, isAnchored: boolean, shares: readonly number[]) {
    const { mean, general, specific, groups = [] } = this.population = structuredClone(start);
    this.#startingMean = isAnchored ? start.mean : undefined;
    this.#shares = shares;
    this.#gaps = groups.map((group) => new Adam(group.mean.map((own, k) => own - mean[k])));
    this.#parts = {
      mean: new Adam(mean),
      general: new Adam(general, SMALLEST_SPREAD),
      specific: new Adam(specific, SMALLEST_SPREAD),
      scales: new Adam(
        Float32Array.from(groups, (group) => group.general[0] / general[0]),
        SMALLEST_SCALE,
      ),
    };
  }

  /** `gradient` is the likelihood's: [groups][skills][mean, general, specific, unused]. */
  step(gradient: Float64Array, rates: { means: number; spreads: number }): void {
    const skills = this.population.mean.length;
    const scales = this.#parts.scales.values;
    const total = (k: number, lane: number): number => {
      let sum = 0;
      for (let group = 0, at = 4 * k + lane; at < gradient.length; group++, at += 4 * skills) {
        sum += gradient[at] * (lane > 0 && scales.length > 0 ? scales[group] : 1);
      }
      return sum;
    };
    const start = this.#startingMean;
    const { mean: centre } = this.population;
    if (start) {
      this.#parts.mean.step(
        rates.means,
        (k) => total(k, 0) + (start[k] - centre[k]) * MEAN_PRECISION,
      );
    }
    for (const [lane, part] of [[1, "general"], [2, "specific"]] as const) {
      const values = this.population[part];
      const average = mean(values);
      this.#parts[part].step(
        rates.spreads,
        (k) => total(k, lane) + (average - values[k]) * LIKENESS + (USUAL[part] - average) / skills,
      );
    }
    if (scales.length > 0) this.#stepGroups(gradient, rates);
  }

  /**
   * Moves the population to the chains, and returns the moves that keep their levels as they were.
   * `sums` is [groups][coordinates][Σ w, Σ w x, Σ w x², unused], and the last coordinate is g.
   */
  matchMoments(sums: Float32Array, movesSpreads: boolean): Float32Array {
    const { mean: centre, general, specific, groups } = this.population;
    const coordinates = centre.length + 1;
    const shares = groups ? this.#shares : [1];
    const spreads = centre.map((_, k) => spreadOf(this.population, k));
    const moments = shares.map((_, group) =>
      Array.from({ length: coordinates }, (_, k) => {
        const [weight, total, squares] = sums.subarray(4 * (group * coordinates + k));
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
    const moves = new Float32Array(2 * shares.length * coordinates);
    moments.forEach((own, group) => {
      const shifts = own.map(({ shift }, k) => this.#startingMean ? shift : shift - usual[k].shift);
      const scale = mean(own.map(({ scale }, k) => scale / usual[k].scale));
      shifts.forEach((shift, k) =>
        moves.set([shift, scale * usual[k].scale], 2 * (group * coordinates + k))
      );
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

  #stepGroups(gradient: Float64Array, rates: { means: number; spreads: number }): void {
    const { general, specific } = this.population;
    const skills = general.length;
    const scales = this.#parts.scales.values;
    this.#gaps.forEach((gaps, group) => {
      const average = mean(gaps.values);
      gaps.step(
        rates.means,
        (k) =>
          gradient[4 * (group * skills + k)] + (average - gaps.values[k]) * GAP_PRECISION.between -
          (average * GAP_PRECISION.overall) / skills,
      );
    });
    this.#parts.scales.step(rates.spreads / 2, (group) =>
      general.reduce((slope, shared, k) => {
        const at = 4 * (group * skills + k);
        return slope + gradient[at + 1] * shared + gradient[at + 2] * specific[k];
      }, (1 - scales[group]) * SCALE_PRECISION));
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
      }
    });
  }
}
