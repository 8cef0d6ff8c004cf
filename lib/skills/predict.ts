import type { Pairs } from "../responses/types.ts";
import { counted, listed } from "../responses/wording.ts";
import { sigmoid } from "../wasm/exact-math.ts";
import { clampChance } from "./metrics.ts";
import type { SkillModel } from "./model.ts";
import { passRates } from "./pass-rates.ts";
import { NO_ANSWERS, samplerOf, summaryItems, trainingRecords } from "./posterior.ts";
import { checkPairs, groupStarts, positionsIn } from "./records.ts";

export interface Predictions {
  /** P(correct), in the order of the pairs. */
  readonly probabilities: Float64Array;
  readonly warnings: readonly string[];
}

/**
 * Each pair's chance of a right answer. An unknown student counts as one drawn from the population,
 * and an unknown item as one drawn from the model's.
 */
export function predict(model: SkillModel, pairs: Pairs): Predictions {
  checkPairs(pairs);
  const students = positionsIn(model.responses.studentIds, pairs.studentIds);
  const items = positionsIn(model.responses.itemIds, pairs.itemIds);
  const typicalItems = items.includes(-1) ? summaryItems(model) : [];

  // Each student's posterior is drawn once, however their pairs are scattered.
  const starts = groupStarts(pairs.student, students.length);
  const next = starts.slice();
  const order = new Uint32Array(pairs.student.length);
  for (let at = 0; at < order.length; at++) order[next[pairs.student[at]]++] = at;

  const probabilities = new Float64Array(order.length);
  students.forEach((student, who) => {
    if (starts[who] === starts[who + 1]) return;
    const chance = chancesOf(model, student);
    let typical: number | undefined;
    for (const at of order.subarray(starts[who], starts[who + 1])) {
      const item = items[pairs.item[at]];
      if (item < 0) typical ??= typicalItems.reduce((total, other) => total + chance(other), 0);
      probabilities[at] = clampChance(item < 0 ? typical! / typicalItems.length : chance(item));
    }
  });
  const warnings = [
    ...unknown("student", pairs.studentIds, students),
    ...unknown("item", pairs.itemIds, items),
  ];
  return { probabilities, warnings };
}

/**
 * P(correct) by item, for one of the model's students, or -1 for a stranger. It holds until the
 * model's sampler next draws.
 */
export function chancesOf(model: SkillModel, student: number): (item: number) => number {
  if (model.method === "joint") {
    if (student >= 0) return (item) => pointChance(model, student, item);
    if (!itemRates.has(model)) itemRates.set(model, passRates(model.responses, "item"));
    return (item) => itemRates.get(model)![item];
  }
  const sampler = samplerOf(model);
  if (student >= 0) sampler.draw(trainingRecords(model), student);
  else sampler.draw(NO_ANSWERS, 0);
  return (item) => sampler.chance(item);
}

const itemRates = new WeakMap<SkillModel, Float64Array>();

/** The paper's formula, with gates for the item and the student. */
function pointChance(
  { items, students, skills }: SkillModel,
  student: number,
  item: number,
): number {
  let product = 1;
  for (let link = items.firstLink[item]; link < items.firstLink[item + 1]; link++) {
    const level = students.estimate[student * skills.length + items.skill[link]];
    const pass = sigmoid(level - items.difficulty[link]) * Math.min(level, 1);
    product *= 1 - items.gate[link] * (1 - pass);
  }
  return product;
}

function unknown(noun: string, ids: readonly string[], positions: Int32Array): string[] {
  const strangers = ids.filter((_, at) => positions[at] < 0);
  if (strangers.length === 0) return [];
  return [
    `The model does not know ${counted(strangers.length, noun)} (${listed(strangers)}), ` +
    `and falls back on the population of ${noun}s.`,
  ];
}
