// Entries of an expert's Q-matrix that the answers contradict.
import { passRates } from "../../attempts/views/pass-rates.ts";
import { qMatrix } from "../../models/items.ts";
import type { TestModel } from "../../models/model.ts";
import { familyOf } from "../../models/test/families.ts";
import { quoted } from "../../text/wording.ts";
import { type Finding, finding } from "./finding.ts";
import { normalTail, standsOut } from "./significance.ts";
import { Subscores } from "./subscores.ts";
import type { Residuals } from "./residuals.ts";

const FEWEST_ANSWERS = 50;
/** The least correlation with the residuals that is worth reporting. */
const NOTABLE_CORRELATION = 0.1;
/** A need is idle if it accounts for less than this share of the item's failures. */
const IDLE_SHARE = 0.02;
/** From this share up, a true need would show in the raw answers. */
const LEADING_SHARE = 0.5;

/** Items in `skip` have a fault of their own, which would pass for a wrong entry. */
export function qFindings(
  model: TestModel,
  residuals: Residuals,
  skip: ReadonlySet<string>,
): Finding[] {
  if (!model.training.expertQ) return [];
  const { itemIds, skills, needs } = qMatrix(model);
  const passRate = model.responses.credit
    ? passRates(model.responses, "item")
    : residuals.meanCredit;
  const subscores = new Subscores(residuals, needs, skills.length);
  const items = [...itemIds.keys()].filter((item) =>
    residuals.byItem[item].length >= FEWEST_ANSWERS && !skip.has(itemIds[item])
  );
  return items.flatMap((item) => {
    const id = itemIds[item];
    const scores = subscores.beyondModel(item);
    const isSure = (z: number): boolean =>
      z / Math.sqrt(residuals.byItem[item].length) >= NOTABLE_CORRELATION &&
      standsOut(normalTail(z), items.length * skills.length);
    // Residuals that rise more with a listed skill show an item that is steeper than the model's.
    const toBeat = Math.max(...needs[item].map((skill) => scores[skill]));
    // Skills share items, so a missing one lifts its neighbours too: only the best is named.
    const wanted = [...skills.keys()]
      .filter((skill) => scores[skill] > toBeat && isSure(scores[skill]))
      .sort((a, b) => scores[b] - scores[a]).at(0);

    const doubtAbout = (skill: number, stopped: number): string | undefined => {
      const share = stopped / (1 - passRate[item]);
      // An item that is steeper or flatter than the model allows has such residuals too, so they
      // count against a need only where another skill could take its place.
      const hasStandIn = wanted !== undefined || (needs[item].length > 1 && share < LEADING_SHARE);
      if (hasStandIn && isSure(-scores[skill])) {
        return "students who are weak in it pass more often than they should";
      }
      if (needs[item].length > 1 && share < IDLE_SHARE) {
        return "next to nobody fails for lack of it";
      }
      if (wanted === undefined || share < LEADING_SHARE) return undefined;
      if (subscores.beyondSkill(item, skill, wanted) > 2) return undefined;
      return `among students alike in ${quoted(skills[wanted])}, it makes no clear difference`;
    };
    const found = needs[item].flatMap((skill) => {
      const name = skills[skill];
      const doubt = doubtAbout(skill, familyOf(model).shareStopped(model, item, skill));
      if (doubt === undefined) return [];
      const message = `${quoted(id)} may not need ${quoted(name)}: ${doubt}.`;
      return finding("unsupported-q-entry", { items: [id], skills: [name] }, message);
    });
    if (wanted === undefined) return found;
    const message = `${quoted(id)} seems to need ${quoted(skills[wanted])}: students who are ` +
      "strong in it pass more often than the listed skills explain.";
    return [
      finding("missing-q-entry", { items: [id], skills: [skills[wanted]] }, message),
      ...found,
    ];
  });
}
