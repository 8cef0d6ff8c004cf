// Cut scores. A student is above the cut if their true score, the share of the marks that they
// would earn on average over many sittings, is at least as high.

/** The chances of being above the cut. A skill that no item needs has none. */
export interface AboveCut {
  readonly overall: number;
  readonly skills: readonly (number | null)[];
  /** On the anchor test's items. */
  readonly anchor?: number;
}

export type Decision = "above" | "below" | "too close to call";

/** Within this of 0 or 1 a chance is a decision: the cut then lies outside the 90% interval. */
const DOUBT = 0.05;

export function decide(chanceAbove: number): Decision {
  return chanceAbove >= 1 - DOUBT ? "above" : chanceAbove <= DOUBT ? "below" : "too close to call";
}
