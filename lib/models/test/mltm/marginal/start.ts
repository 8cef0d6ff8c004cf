import type { QMatrix } from "../../../../attempts/types.ts";
import { sum } from "../../../../statistics/moments.ts";
import { Random } from "../../../../statistics/random.ts";
import { exp, log, logit, sigmoid } from "../../../../wasm/exact-math.ts";
import { MOST_CONTRASTS } from "../../../../wasm/marginal.ts";
import type { Population } from "../../../../wasm/parameters.ts";
import { type Item, packItems } from "../links.ts";
import { startingPriors } from "./priors.ts";
import type { Draft } from "./train.ts";
import { varimax } from "./varimax.ts";

/** With more skills or items than this, an item starts with only the links that it plausibly needs. */
const ALL_LINKS_UP_TO = { skills: 16, itemsASkill: 50 };
const PLAUSIBLE_GATE = 0.15;
const CONTRASTS_STREAM = 7;

/** For each item, the skills that it may need, with their gates. */
export type Gates = readonly (readonly { skill: number; gate: number }[])[];

/** An earlier model's population, and its items by their position in the new responses. */
export interface Anchors {
  readonly population: Population;
  readonly items: ReadonlyMap<number, Item>;
}

export function gatesFromQ({ needs }: Pick<QMatrix, "needs">): Gates {
  return needs.map((skills) => skills.map((skill) => ({ skill, gate: 1 })));
}

/** Opens each item's gates to the rotated factors that it loads on most. */
export function gatesFromFactors(
  factors: readonly Float64Array[],
  isLaterStep?: Uint8Array,
): Gates {
  const rotated = varimax(factors);
  const skills = factors.length;
  const hasAllLinks = skills <= ALL_LINKS_UP_TO.skills &&
    factors[0].length < ALL_LINKS_UP_TO.itemsASkill * skills;
  const plausible = hasAllLinks ? 0 : PLAUSIBLE_GATE;
  return Array.from(rotated[0], (_, item) => {
    let [first, end] = [item, item + 1];
    while (isLaterStep?.[first]) first--;
    while (isLaterStep?.[end]) end++;
    const loadings = rotated.map((factor) => sum(factor.subarray(first, end)));
    const largest = Math.max(1e-9, ...loadings.map(Math.abs));
    const links = loadings.map((loading, skill) => {
      const evidence = 8 * (loading / largest - 0.3);
      return { skill, gate: sigmoid(Math.max(-3, Math.min(3, evidence))) };
    });
    const strongest = loadings.indexOf(Math.max(...loadings));
    return links.filter(({ skill, gate }) => gate > plausible || skill === strongest);
  });
}

/**
 * A start with these gates, whose difficulties give each item about its pass rate. It uses
 * E σ(θ − β) ≈ σ((E θ − β) / √(1 + π/8 · Var θ)) (MacKay, 1992).
 */
export function startFrom(
  gates: Gates,
  skills: number,
  passRates: Float64Array,
  pure: boolean,
  groups?: number,
  anchors?: Anchors,
): Draft {
  // Skills start half shared, from where they can move either way.
  const { mean, general, specific, contrasts = startingContrasts(skills) } = anchors?.population ??
    {
      mean: new Float32Array(skills),
      general: new Float32Array(skills).fill(1.5),
      specific: new Float32Array(skills).fill(1.5),
    };
  const one = (): Population => ({
    mean: mean.slice(),
    general: general.slice(),
    specific: specific.slice(),
    ...contrasts.length > 0 && { contrasts: contrasts.map((own) => own.slice()) },
  });
  const population = groups ? { ...one(), groups: Array.from({ length: groups }, one) } : one();
  const flattening = general.map((shared, k) =>
    Math.sqrt(1 + (Math.PI / 8) * (shared * shared + specific[k] * specific[k]))
  );
  const items = gates.map((links, item): Item => {
    const needed = Math.max(1, sum(links.map((link) => link.gate)));
    const margin = logit(exp(log(passRates[item]) / needed));
    return anchors?.items.get(item) ?? {
      links: links.map(({ skill, gate }) => ({
        skill,
        gate,
        difficulty: mean[skill] - flattening[skill] * margin,
        difficultySpread: 0,
      })),
      slope: 1,
      guess: pure ? 0 : 0.05,
      slip: pure ? 0 : 0.02,
    };
  });
  return {
    items: packItems(items),
    population,
    priors: startingPriors(items, skills),
    isFixed: Uint8Array.from(items, (_, item) => Number(anchors?.items.has(item) ?? false)),
  };
}

/** Small and unlike each other, since at 0 they would have no gradient. */
function startingContrasts(skills: number): Float32Array[] {
  const random = new Random(0, CONTRASTS_STREAM);
  return Array.from(
    { length: Math.min(skills - 1, MOST_CONTRASTS) },
    () => new Float32Array(skills).map(() => random.uniform(-0.2, 0.2)),
  );
}
