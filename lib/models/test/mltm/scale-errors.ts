// A scale is pinned down by the slopes' prior and by taking students' levels to be normal. Neither
// is exact, and the error moves all of a skill's difficulties together, so no one item reveals it.
import type { MltmModel } from "./model.ts";
import { spreadOf } from "./population.ts";

/** How far real levels may be from normal, as standard deviations of skewness and excess kurtosis. */
const SKEWNESS = 0.5;
const KURTOSIS = 1;
/** The expansion below fails further out than this many standard deviations. */
const FURTHEST = 2;

/** How many items need a skill, how many students answered one, and how reliable their levels are. */
export interface SkillEvidence {
  readonly items: number;
  readonly students: number;
  readonly reliability: number | null;
}

/** The variance that the scale itself adds to a level on it. `slopeSpread` is the log slopes'. */
export function scaleVariances(
  model: MltmModel,
  statistics: readonly SkillEvidence[],
  slopeSpread: number,
): (skill: number, level: number) => number {
  return (skill, level) => {
    const { items, students } = statistics[skill];
    const reliability = statistics[skill].reliability ?? 0;
    const distance = (level - model.population.mean[skill]) /
      (spreadOf(model.population, skill) || 1);
    const z = Math.max(-FURTHEST, Math.min(FURTHEST, distance));
    const stretch = 1 / (2 + 2 * students * reliability ** 2) + slopeSpread ** 2 / (items || 1);
    // A quantile moves by these terms (Cornish and Fisher, 1938). The answers reveal about
    // reliabilityⁿ of the nth moment, and leave the rest to the assumption.
    const skew = ((SKEWNESS * (z * z - 1)) / 6) ** 2 * (1 - reliability ** 3);
    const tails = ((KURTOSIS * (z ** 3 - 3 * z)) / 24) ** 2 * (1 - reliability ** 4);
    return spreadOf(model.population, skill) ** 2 * (stretch * z * z + skew + tails);
  };
}
