import { familyOf } from "../models/test/families.ts";
import { percent, quoted } from "../text/wording.ts";
import type { Choice, Chosen } from "./suggestion.ts";

/** A chance this near the one asked for is as good as it. */
const NEAR_ENOUGH = 0.1;
/** What it costs, in chance, to move from the weakest skill to the strongest. */
const COST_OF_STRENGTH = 0.15;

/**
 * Takes the weakest skill's items while their chances are near `target`, and turns to stronger
 * skills when they are not. A skill is weak by the student's standing among all students. With
 * partial credit, the target is for the expected share of an item's marks.
 */
export function chooseToPractise(choice: Choice, target: number): Chosen[] {
  const { model, posterior, candidates, needs, skills, count } = choice;
  const moments = posterior.moments();
  const standingIn = (skill: number): number => {
    const { mean, spread } = familyOf(model).population(model, skill);
    return (moments[4 * skill] - mean) / (spread || 1);
  };
  const weakestFirst = skills.toSorted((a, b) => standingIn(a) - standingIn(b));
  const ranks = new Map(weakestFirst.map((skill, rank) => [skill, rank]));

  const rated = candidates.map((item) => {
    const rank = Math.min(...needs[item].map((skill) => ranks.get(skill) ?? Infinity));
    const chance = posterior.chance(item);
    const share = posterior.credit(item);
    const miss = Math.abs(share - target);
    const cost = Math.max(0, miss - NEAR_ENOUGH) +
      COST_OF_STRENGTH * Math.sqrt(rank / skills.length);
    return { item, rank, chance, share, miss, cost };
  });
  rated.sort((a, b) => a.cost - b.cost || a.miss - b.miss);
  const measure = model.steps ? "an expected share of marks" : "a chance";
  function passedOver(): string {
    const weakest = `${quoted(model.skills[weakestFirst[0]])}, the weakest,`;
    const nearest = rated.find(({ rank }) => rank === 0);
    if (!nearest) return ` ${weakest} has no item left to choose from.`;
    const side = nearest.share < target ? "hard" : "easy";
    return ` The items of ${weakest} are too ${side}: the best has ${measure} of ${
      percent(nearest.share)
    }.`;
  }
  const chosen = rated.slice(0, count);
  const skipsWeakest = chosen.every(({ rank }) => rank > 0);
  return chosen.map(({ item, rank, chance, share, miss }, at) => {
    const skill = weakestFirst[rank];
    const weakness = rank === 0 ? "the weakest" : `number ${rank + 1} from the weakest`;
    const place = skills.length > 1 ? `, ${weakness} of ${skills.length} skills` : "";
    const fit = miss <= NEAR_ENOUGH ? "near" : share < target ? "below" : "above";
    const reason = `It practises ${quoted(model.skills[skill])}${place}, at ${measure} ${fit} the ${
      percent(target)
    } aimed for.`;
    return { item, skill, chance, reason: reason + (skipsWeakest && at === 0 ? passedOver() : "") };
  });
}
