// From the estimator's own order of items and groups back to that of the responses.
import type { Population } from "../../../../wasm/parameters.ts";
import { itemAt, packItems } from "../links.ts";
import { type Cohort, ranksOf } from "./cohort.ts";
import { groupShares } from "./sample.ts";
import type { Fitted } from "./train.ts";

/** Asks for a grid that resolves the cohort's records. */
export function forScoring(population: Population, { longRecord }: Cohort): Population {
  return { ...population, gridAnswers: longRecord };
}

/** Puts the items and groups back in the responses' order, beside a population of everyone. */
export function inGivenOrder({ items, population }: Fitted, cohort: Cohort): Fitted {
  const ordered = packItems(Array.from(ranksOf(cohort.itemOrder), (rank) => itemAt(items, rank)));
  const { groups } = population;
  if (!groups) return { items: ordered, population: forScoring(population, cohort) };
  // What parts the groups counts as general, as it is mostly alike in all skills.
  const shares = groupShares(cohort, cohort.everyone);
  const general = population.general.map((within, k) =>
    (within < 0 ? -1 : 1) * Math.sqrt(groups.reduce((variance, { mean }, at) => {
      const gap = mean[k] - population.mean[k];
      return variance + shares[at] * gap * gap;
    }, within * within))
  );
  const named = Array.from(
    ranksOf(cohort.groupOrder!).subarray(0, cohort.responses.groupIds?.length),
    (rank) => groups[rank],
  );
  return {
    items: ordered,
    population: forScoring({ ...population, general, groups: named }, cohort),
  };
}
