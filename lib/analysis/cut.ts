// Cut scores. A student is above the cut if their true score, the share of the marks that they
// would earn on average over many sittings, is at least as high.

/**
 * The chances of being above the cut. One is null for a skill that no item needs, for a student who
 * was absent, and where it hangs on whether their empty cells were asked.
 */
export interface AboveCut {
  readonly overall: number | null;
  readonly skills: readonly (number | null)[];
  /** On the anchor test's items. */
  readonly anchor?: number | null;
  /** By `anchor` where there is one. */
  readonly decision: Decision;
}

export const DECISIONS = ["above", "below", "too close to call", "no decision", "absent"] as const;

export type Decision = (typeof DECISIONS)[number];

/** Within this of 0 or 1 a chance is a decision: the cut then lies outside the 90% interval. */
const DOUBT = 0.05;

export function decide(chanceAbove: number | null): Decision {
  if (chanceAbove === null) return "no decision";
  return chanceAbove >= 1 - DOUBT ? "above" : chanceAbove <= DOUBT ? "below" : "too close to call";
}

/** The chance that the decision rests on. */
export function decidingChance(
  { overall, anchor = overall }: Omit<AboveCut, "decision">,
): number | null {
  return anchor;
}
