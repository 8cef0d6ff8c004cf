// What a model believes about a student, worked out afresh from their answers and its items.
import { type Attempts, NO_GROUP } from "../../../attempts/types.ts";
import {
  type AnswerRecords,
  positionsIn,
  recordsOf,
  selectResponses,
} from "../../../attempts/views/records.ts";
import { Z_90 } from "../../../statistics/intervals.ts";
import type { Records } from "../../../wasm/bundles.ts";
import { unknownIds } from "../../lookup.ts";
import type { ItemParameters, SkillEstimates, SkillModel } from "../../model.ts";
import { Belief } from "./belief.ts";

/** The record of a student of whom nothing is known, as student 0. */
export const NO_ANSWERS: Records = {
  firstResponse: /* @__PURE__ */ new Uint32Array(2),
  item: /* @__PURE__ */ new Uint32Array(0),
  correct: /* @__PURE__ */ new Uint8Array(0),
};

/** A mean over more items than this is taken over an evenly spread sample of them. */
const MOST_SUMMARY_ITEMS = 200;

const beliefs = new WeakMap<ItemParameters, Belief>();
const records = new WeakMap<Attempts, AnswerRecords>();

/** The model's one sampler. Its last draw is shared, so use it without awaiting in between. */
export function samplerOf(model: ConstructorParameters<typeof Belief>[0]): Belief {
  if (!beliefs.has(model.items)) beliefs.set(model.items, new Belief(model));
  return beliefs.get(model.items)!;
}

/** The answers that the model was fitted on, by student. */
export function trainingRecords({ responses }: SkillModel): AnswerRecords {
  if (!records.has(responses)) records.set(responses, recordsOf(responses));
  return records.get(responses)!;
}

/** New answers, with the model's numbers for items and groups. Those to unknown items are left out. */
export function inModelTerms(
  model: SkillModel,
  attempts: Attempts,
): { known: Attempts; warnings: string[] } {
  const { itemIds, groupIds = [] } = model.responses;
  const items = positionsIn(itemIds, attempts.itemIds);
  const groups = positionsIn(groupIds, attempts.groupIds ?? []);
  const kept = selectResponses(attempts, (at) => items[attempts.item[at]] >= 0);
  const known = {
    ...kept,
    itemIds,
    item: kept.item.map((item) => items[item]),
    groupIds,
    group: kept.group?.map((group) => groups[group] >= 0 ? groups[group] : NO_GROUP),
  };
  const warnings = unknownIds("item", itemIds, attempts.itemIds, "whose answers were left out");
  if (groupIds.length > 1) {
    const fallback = "so their students are scored against all groups together";
    warnings.push(...unknownIds("group", groupIds, attempts.groupIds ?? [], fallback));
    if (!attempts.group) {
      warnings.push(`The model knows groups, and these answers name none, ${fallback}.`);
    }
  }
  return { known, warnings };
}

/** A sample of the anchor test's items, as the model's sampler numbers them. */
export function anchorItems({ items, anchor }: SkillModel): number[] | undefined {
  return anchor && summaryItems(anchor).map((item) => items.slope.length + item);
}

/** All of the model's items or, of very many, a sample that spans their difficulties evenly. */
export function summaryItems({ items }: Pick<SkillModel, "items">): number[] {
  const all = Array.from(items.slope.keys());
  if (all.length <= MOST_SUMMARY_ITEMS) return all;
  const leading = (item: number): number => items.firstLink[item];
  all.sort((a, b) => items.difficulty[leading(a)] - items.difficulty[leading(b)]);
  const gap = all.length / MOST_SUMMARY_ITEMS;
  return Array.from({ length: MOST_SUMMARY_ITEMS }, (_, at) => all[Math.floor((at + 0.5) * gap)]);
}

export function emptyEstimates(size: number): SkillEstimates {
  return {
    estimate: new Float32Array(size),
    low: new Float32Array(size),
    high: new Float32Array(size),
  };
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
