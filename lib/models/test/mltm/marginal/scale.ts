// Only slope · (θ − difficulty) is identified, so the scale's unit and origin are chosen afterwards.
import { sum } from "../../../../statistics/moments.ts";
import type { Records } from "../../../../wasm/records.ts";
import { exp, log } from "../../../../wasm/exact-math.ts";
import type { Population } from "../../../../wasm/parameters.ts";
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
  records: Records,
  passRates: Float64Array,
): Uint32Array {
  const students = records.firstResponse.length - 1;
  const weakest = new Set<number>();
  for (const skill of population.mean.keys()) {
    const gates = new Float64Array(passRates.length);
    for (let item = 0; item < gates.length; item++) {
      for (let link = items.firstLink[item]; link < items.firstLink[item + 1]; link++) {
        if (items.skill[link] === skill) gates[item] = items.gate[link];
      }
    }
    const scores = excesses(records, gates, passRates);
    const limit = scores.toSorted()[Math.min(students, WEAKEST) - 1];
    scores.forEach((score, who) => score <= limit && weakest.add(who));
  }
  return Uint32Array.from(weakest);
}

/** Each student's mean of outcome − pass rate, with each answer weighted by its item's gate. */
function excesses(
  { firstResponse, item, correct }: Records,
  gates: Float64Array,
  passRates: Float64Array,
): Float32Array {
  const scores = new Float32Array(firstResponse.length - 1);
  for (let who = 0; who < scores.length; who++) {
    let excess = 0;
    let count = PRIOR_ANSWERS;
    for (let at = firstResponse[who], end = firstResponse[who + 1]; at < end; at++) {
      excess += gates[item[at]] * (correct[at] - passRates[item[at]]);
      count += gates[item[at]];
    }
    scores[who] = excess / count;
  }
  return scores;
}
