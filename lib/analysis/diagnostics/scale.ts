// Findings about whether scores are on one scale.
import { unlinkedSets } from "../../attempts/views/linked-sets.ts";
import { describeUnlinked } from "../../models/cautions.ts";
import { itemsOf } from "../../models/items.ts";
import type { TestModel } from "../../models/model.ts";
import { percent, quoted } from "../../text/wording.ts";
import { type Finding, finding } from "./finding.ts";
import { FEWEST_ANSWERS } from "./item-fit.ts";
import { median } from "./items.ts";
import { normalTail, standsOut } from "./significance.ts";
import type { Residuals } from "./residuals.ts";

/** In logits. A smaller drift hardly moves a score, however sure it is. */
const NOTABLE_DRIFT = 0.35;

export function unlinkedGroups(
  { responses, anchor }: Pick<TestModel, "responses" | "anchor">,
): Finding[] {
  const message = describeUnlinked(responses, unlinkedSets(responses, anchor?.fixedItems));
  return message ? [finding("unlinked-groups", {}, message)] : [];
}

/**
 * An item's drift is the shift in its log odds that would fit the new answers. One item's drift
 * pushes the others the opposite way, so each is measured from their median.
 */
export function driftedItems(model: TestModel, residuals: Residuals): Finding[] {
  const shifts = (model.anchor?.fixedItems ?? [])
    .filter((item) => residuals.byItem[item].length >= FEWEST_ANSWERS)
    .map((item) => shiftOf(model, residuals, item));
  const values = shifts.map(({ shift }) => shift);
  const usual = (median(values) - median(values.map((value) => -value))) / 2;
  return shifts.flatMap(({ item, shift, variance, observed, expected }) => {
    const drift = Math.abs(shift - usual);
    const p = 2 * normalTail(drift / Math.sqrt(variance));
    if (drift < NOTABLE_DRIFT || !standsOut(p, shifts.length)) return [];
    const id = model.responses.itemIds[item];
    const message = `${quoted(id)} is ${shift > usual ? "easier" : "harder"} than it was in the ` +
      `anchor test, by about ${drift.toFixed(1)} logits: students scored ${percent(observed)} on ` +
      `it, where the earlier test implies ${percent(expected)}.`;
    return finding("drifted-item", { items: [id] }, message);
  });
}

function shiftOf(
  model: TestModel,
  residuals: Residuals,
  item: number,
): Record<"item" | "shift" | "variance" | "observed" | "expected", number> {
  const answers = residuals.byItem[item];
  let [earned, due, variance] = [0, 0, 0];
  for (const at of answers) {
    earned += residuals.credit[at];
    due += residuals.expected[at];
    variance += residuals.variance[at];
  }
  const logOdds = (total: number): number =>
    Math.log((total + 0.5) / (answers.length - total + 0.5));
  // Students differ, which flattens the overall log odds by the share of variance that they leave.
  const pooled = ((due + 0.5) * (answers.length - due + 0.5)) / (answers.length + 1);
  const stretch = model.steps ? 1 : pooled / variance;
  const { error: anchorError = 0 } = itemsOf(model)[item];
  return {
    item,
    shift: stretch * (logOdds(earned) - logOdds(due)),
    variance: variance * (stretch / pooled) ** 2 + anchorError ** 2,
    observed: earned / answers.length,
    expected: due / answers.length,
  };
}
