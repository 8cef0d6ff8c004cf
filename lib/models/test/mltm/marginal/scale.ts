// Only slope · (θ − difficulty) is identified, so the scale's unit and origin are chosen afterwards.
import { sum } from "../../../../statistics/moments.ts";
import { nthSmallest } from "../../../../statistics/order.ts";
import { exp, log } from "../../../../wasm/exact-math.ts";
import type { Population } from "../../../../wasm/parameters.ts";
import { LANES } from "../../../../wasm/records.ts";
import { ANSWER_KINDS, type StoredRecords } from "../../../../wasm/stored-records.ts";
import { isNeed, linksWhere, unpackItems } from "../links.ts";
import type { Fitted } from "./train.ts";

/** For each skill, this many of the students who seem weakest are scored to find the lowest level. */
const WEAKEST = 24;
/** Imagined answers of average outcome, which keep a short record from seeming the weakest. */
const PRIOR_ANSWERS = 5;

/** Maps each level x of a population and its groups to scale · x + shift. */
function moved(population: Population, scale: number, shift: number): Population {
  const { mean, general, specific, contrasts, groups } = population;
  return {
    ...population,
    mean: mean.map((value) => value * scale + shift),
    general: general.map((value) => value * scale),
    specific: specific.map((value) => value * scale),
    ...contrasts && { contrasts: contrasts.map((own) => own.map((value) => value * scale)) },
    ...groups && { groups: groups.map((group) => moved(group, scale, shift)) },
  };
}

/** Stretches the scale until the typical slope is 1, which changes no prediction. */
export function inLogits({ items, population }: Fitted): Fitted {
  const unit = exp(sum(items.slope.map(log)) / items.slope.length);
  const stretched = (values: Float32Array): Float32Array => values.map((value) => value * unit);
  return {
    items: {
      ...items,
      difficulty: stretched(items.difficulty),
      difficultySpread: stretched(items.difficultySpread),
      slope: items.slope.map((slope) => slope / unit),
      ...items.bundles &&
        { bundles: { ...items.bundles, spread: stretched(items.bundles.spread) } },
    },
    population: moved(population, unit, 0),
  };
}

/**
 * Shifts the scale until the lowest of `levels` and of the needed difficulties is just over 1. One shift
 * for all skills puts the average student at the same level in each.
 */
export function startingAtOne({ items, population }: Fitted, levels: Float32Array): Fitted {
  const needed = unpackItems(items).flatMap(({ links }) => linksWhere(links, isNeed));
  const lowest = [...levels, ...needed.map((link) => link.difficulty)].reduce((a, b) =>
    Math.min(a, b)
  );
  const shift = Math.ceil(10 * (1 - lowest)) / 10;
  return {
    items: { ...items, difficulty: items.difficulty.map((value) => value + shift) },
    population: moved(population, 1, shift),
  };
}

/** The students who fall furthest short of the items' pass rates in some skill. */
export function weakestStudents(
  { items, population }: Fitted,
  records: StoredRecords,
  passRates: Float64Array,
): Uint32Array {
  const students = records.everyone.length;
  const weakest = new Set<number>();
  const scores = new Float32Array(students);
  for (const skill of population.mean.keys()) {
    const sums = records.sumsByStudent(excesses(items, skill, passRates));
    for (let who = 0; who < students; who++) {
      scores[who] = sums[LANES * who] / (sums[LANES * who + 1] + PRIOR_ANSWERS);
    }
    const limit = nthSmallest(scores, Math.min(students, WEAKEST) - 1);
    for (let who = 0; who < students; who++) if (scores[who] <= limit) weakest.add(who);
  }
  return Uint32Array.from(weakest);
}

/** For each item and outcome, gate · (outcome − pass rate) and the gate. */
function excesses(items: Fitted["items"], skill: number, passRates: Float64Array): Float32Array {
  const table = new Float32Array(LANES * ANSWER_KINDS * passRates.length);
  passRates.forEach((rate, item) => {
    for (let link = items.firstLink[item]; link < items.firstLink[item + 1]; link++) {
      if (items.skill[link] !== skill) continue;
      const gate = items.gate[link];
      table.set([-gate * rate, gate, 0, 0, gate * (1 - rate), gate], LANES * ANSWER_KINDS * item);
    }
  });
  return table;
}
