import { memoised } from "../../models/memoised.ts";
import { weightedCorrelation, weightedMean } from "../../statistics/weighted.ts";
import { bandsOf, type Scoresheet } from "./scoresheet.ts";
import { chiSquareTail } from "./significance.ts";
import type { Residuals } from "./residuals.ts";

/** Students of about the same strength on the other items, and their share of the item's marks. */
export interface StrengthGroup {
  readonly answers: number;
  readonly observed: number;
  readonly expected: number;
  /** How far they beat the average on the other items, as a share of the marks. */
  readonly strength?: number;
}

/** A measure is null where the item has too few answers for it. */
export interface ItemFit {
  /** Squared residuals over their expected size: about 1 for an item that fits. */
  readonly infit: number | null;
  /** The same, but led by the answers that were most unexpected. */
  readonly outfit: number | null;
  /** Of the answers with the students' strength on the other items. */
  readonly correlation: number | null;
  /** The root mean square gap between the groups' observed and expected pass rates, less noise. */
  readonly gap: number | null;
  /** The chance of gaps so large in an item that fits. */
  readonly p: number | null;
  /** Weakest first. */
  readonly groups: readonly StrengthGroup[];
}

type ItemResiduals = Pick<
  Residuals,
  "credit" | "expected" | "variance" | "strength" | "weight" | "byItem"
>;

export const FEWEST_ANSWERS = 10;
export const NO_ITEM_FIT: ItemFit = {
  infit: null,
  outfit: null,
  correlation: null,
  gap: null,
  p: null,
  groups: [],
};
const ANSWERS_A_GROUP = 25;
const MOST_GROUPS = 6;

/** The findings and the tables both ask for them. */
const knownFits = /* @__PURE__ */ memoised((_: ItemResiduals): ItemFit[] => []);

export function itemFit(residuals: ItemResiduals, item: number): ItemFit {
  return knownFits(residuals)[item] ??= measureFit(residuals, item);
}

function measureFit(residuals: ItemResiduals, item: number): ItemFit {
  const { credit, expected, variance, strength, weight } = residuals;
  const answers = residuals.byItem[item];
  if (answers.length < FEWEST_ANSWERS) return NO_ITEM_FIT;
  let [squares, variances, ratios] = [0, 0, 0];
  for (const at of answers) {
    const square = (credit[at] - expected[at]) ** 2;
    squares += square;
    variances += variance[at];
    ratios += square / variance[at];
  }
  return {
    infit: squares / variances,
    outfit: ratios / answers.length,
    correlation: weightedCorrelation(answers, weight, (at) => credit[at], (at) => strength[at]),
    ...compareGroups(residuals, item),
  };
}

/** An item's answers in three to six bands, from the weakest students to the strongest. */
export function strengthBands(
  { byItem, strength }: Pick<Scoresheet, "byItem" | "strength">,
  item: number,
): number[][] {
  const count = Math.floor(byItem[item].length / ANSWERS_A_GROUP);
  return bandsOf(byItem[item], strength, Math.max(3, Math.min(MOST_GROUPS, count)));
}

/** Residuals are about 0 for students of any kind, so sampling weights would only add noise. */
function compareGroups(
  residuals: ItemResiduals,
  item: number,
): Pick<ItemFit, "gap" | "p" | "groups"> {
  let [chiSquare, excess] = [0, 0];
  const groups = strengthBands(residuals, item).map((members) => {
    let [earned, expected, variance] = [0, 0, 0];
    for (const at of members) {
      earned += residuals.credit[at];
      expected += residuals.expected[at];
      variance += residuals.variance[at];
    }
    // The 1 keeps a lone surprise, where none was expected, from deciding the test.
    chiSquare += (earned - expected) ** 2 / (variance + 1);
    excess += ((earned - expected) ** 2 - variance) / members.length;
    const answers = members.length;
    const strength = weightedMean(members, residuals.weight, (at) => residuals.strength[at]) || 0;
    return { answers, observed: earned / answers, expected: expected / answers, strength };
  });
  return {
    gap: Math.sqrt(Math.max(0, excess) / residuals.byItem[item].length),
    p: chiSquareTail(chiSquare, groups.length),
    groups,
  };
}
