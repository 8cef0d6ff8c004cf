// The MLTM's posterior, and levels from it.
import { categoriesAt, packCategories } from "../../../attempts/views/steps.ts";
import { Z_90 } from "../../../statistics/intervals.ts";
import type { ItemParameters } from "../../../wasm/parameters.ts";
import { Sampler } from "../../../wasm/sampler.ts";
import type { SkillEstimates } from "../../model.ts";
import { typicalItems } from "../../typical-items.ts";
import { Posterior, type StepSampler } from "../posterior.ts";
import { packItems, unpackItems, withoutBundle } from "./links.ts";
import type { MltmModel } from "./model.ts";

const posteriors = new WeakMap<ItemParameters, Posterior>();

/** The items of an anchor test are numbered on from the model's own. */
export function mltmPosterior(
  model: Pick<MltmModel, "items" | "steps" | "anchor" | "population">,
): Posterior {
  if (!posteriors.has(model.items)) {
    const tests = model.anchor ? [model, model.anchor] : [model];
    const [own, anchor] = tests.map(({ items, steps }) => steps?.items ?? items);
    // With bundles, every item is there again, without its own.
    const others = [anchor, ...own.bundles ? [own, anchor] : []]
      .flatMap((items) => items ? unpackItems(items).map(withoutBundle) : []);
    const bank = others.length > 0 ? packItems([...unpackItems(own), ...others]) : own;
    const categories = tests.some(({ steps }) => steps)
      ? packCategories(
        tests.flatMap(({ items, steps }) =>
          Array.from(items.slope, (_, item) => categoriesAt(steps, item))
        ),
      )
      : undefined;
    const { gridAnswers, mean } = model.population;
    const isOnGrid = !!gridAnswers && mean.length <= 2 && !own.bundles;
    const sampler = new Sampler(bank, model.population);
    const withoutBundles = own.bundles && numberedFrom(bank.slope.length / 2, sampler);
    posteriors.set(model.items, new Posterior(sampler, isOnGrid, categories, withoutBundles));
  }
  return posteriors.get(model.items)!;
}

function numberedFrom(first: number, sampler: Sampler): StepSampler {
  return {
    draw: (records, student) => sampler.draw(records, student),
    chance: (item) => sampler.chance(first + item),
    leftOutChance: (item, correct, weight) => sampler.leftOutChance(item, correct, weight),
    chanceDraws: (item) => sampler.chanceDraws(first + item),
    chanceSum: (items, weights) => sampler.chanceSum(items.map((item) => first + item), weights),
    drawCount: () => sampler.drawCount(),
    skillDraws: (skill, picks) => sampler.skillDraws(skill, picks),
    moments: () => sampler.moments(),
  };
}

/** All of the items or, of very many, a sample that spans their difficulties. */
export function summaryItems({ items }: { items: ItemParameters }): number[] {
  return typicalItems(items.slope.length, (item) => items.difficulty[items.firstLink[item]]);
}

/** Turns the sampler's moments into means and 90% intervals, from position `offset` on. */
export function writeEstimates(
  moments: Float32Array,
  target: SkillEstimates,
  offset: number,
): void {
  for (let at = 0; at < moments.length / 4; at++) {
    const mean = moments[4 * at];
    const variance = Math.max(moments[4 * at + 1], 1e-12);
    const spread = Math.sqrt(variance);
    // A lopsided posterior moves both ends the same way (Cornish and Fisher, 1938).
    const lean = (((Z_90 * Z_90 - 1) / 6) * moments[4 * at + 2]) / variance;
    const centre = mean + Math.max(-spread, Math.min(spread, lean));
    target.estimate[offset + at] = mean;
    target.low[offset + at] = centre - Z_90 * spread;
    target.high[offset + at] = centre + Z_90 * spread;
  }
}

/** Holds estimates to the embedding's scale, which starts at 1. */
export function floorEstimates(
  { estimate, low, high }: SkillEstimates,
  openIntervals = false,
): void {
  for (const levels of openIntervals ? [estimate, high] : [estimate, low, high]) {
    for (let at = 0; at < levels.length; at++) levels[at] = Math.max(1, levels[at]);
  }
}
