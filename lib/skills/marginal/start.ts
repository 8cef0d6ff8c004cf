import type { QMatrix } from "../../responses/types.ts";
import { exp, log, logit, sigmoid } from "../../wasm/exact-math.ts";
import { type Item, packItems } from "../links.ts";
import type { Population } from "../model.ts";
import { sum } from "../pass-rates.ts";
import { rotate } from "./loadings.ts";
import { startingPriors } from "./priors.ts";
import type { Draft } from "./train.ts";

/** For each item, the skills that it may need, with their gates. */
export type Gates = readonly (readonly { skill: number; gate: number }[])[];

export function gatesFromQ({ needs }: QMatrix): Gates {
  return needs.map((skills) => skills.map((skill) => ({ skill, gate: 1 })));
}

/** Opens each item's gates to the rotated factors that it loads on most. */
export function gatesFromFactors(factors: readonly Float64Array[]): Gates {
  if (factors.length === 1) return Array.from(factors[0], () => [{ skill: 0, gate: 1 }]);
  const rotated = rotate(factors);
  return Array.from(rotated[0], (_, item) => {
    const largest = Math.max(1e-9, ...rotated.map((factor) => Math.abs(factor[item])));
    return rotated.map((factor, skill) => {
      const evidence = 8 * (factor[item] / largest - (0.3));
      return { skill, gate: sigmoid(Math.max(-3, Math.min(3, evidence))) };
    });
  });
}

/** A start with these gates, whose difficulties give each item about its pass rate. */
export function startFrom(
  gates: Gates,
  skills: number,
  passRates: Float64Array,
  pure: boolean,
): Draft {
  const population: Population = {
    mean: new Float32Array(skills),
    general: new Float32Array(skills).fill(1),
    specific: new Float32Array(skills).fill(2),
  };
  const variance = population.general[0] ** 2 + population.specific[0] ** 2;
  const flattening = Math.sqrt(1 + (Math.PI / 8) * variance);
  const items = gates.map((links, item): Item => {
    const needed = Math.max(1, sum(links.map((link) => link.gate)));
    const difficulty = -flattening * logit(exp(log(passRates[item]) / needed));
    return {
      links: links.map((link) => ({ ...link, difficulty, difficultySpread: 0 })),
      slope: 1,
      guess: pure ? 0 : 0.05,
      slip: pure ? 0 : 0.02,
    };
  });
  const packed = packItems(items);
  return {
    items: packed,
    population,
    priors: startingPriors(packed, skills),
    isFixed: new Uint8Array(items.length),
  };
}
