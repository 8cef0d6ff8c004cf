// An answer that earns mark m with chance P_m(θ) is expected to take Σ_m Cov(θ, P_m)² / p_m off the
// variance of θ, where p_m is the mean of P_m. The best item takes most off the sum over skills.
import { categoriesAt } from "../attempts/views/steps.ts";
import { clampChance } from "../models/metrics.ts";
import { mean, meanProduct, sum } from "../statistics/moments.ts";
import { percent, quoted } from "../text/wording.ts";
import type { Choice, Chosen } from "./suggestion.ts";

/** Only this many items, those whose outcome hangs most on θ, are set against every skill. */
const SHORTLIST = 100;

export function chooseToMeasure(choice: Choice): Chosen[] {
  const { model, posterior, needs, skills, count } = choice;
  const levels = skills.map((skill) => centred(posterior.skillDraws(skill)));
  const rated = shortlist(choice).map((item) => {
    const chance = clampChance(posterior.chance(item));
    const reaches = posterior.reachDraws(item);
    const chances = byMark(1, reaches.map(mean)).map(clampChance);
    const gains = levels.map((level) => {
      const covariances = byMark(0, reaches.map((reach) => meanProduct(level, reach)));
      return sum(covariances.map((covariance, mark) => covariance ** 2 / chances[mark]));
    });
    return { item, chance, gains, total: sum(gains) };
  });
  return rated.sort((a, b) => b.total - a.total).slice(0, count).map(({ item, chance, gains }) => {
    const ownGains = gains.map((gain, at) => needs[item].includes(skills[at]) ? gain : -1);
    const best = ownGains.indexOf(Math.max(...ownGains));
    const variance = meanProduct(levels[best], levels[best]) || 1;
    const narrowing = 1 - Math.sqrt(Math.max(0, 1 - gains[best] / variance));
    const reason = `Its answer should narrow the interval for ${
      quoted(model.skills[skills[best]])
    } by ${narrowing < 0.005 ? "under 1%" : percent(narrowing)}.`;
    return { item, skill: skills[best], chance, reason };
  });
}

function shortlist({ model, posterior, candidates, count }: Choice): readonly number[] {
  const length = Math.max(SHORTLIST, count);
  if (candidates.length <= length) return candidates;
  const rated = candidates.map((item) => {
    const credits = [0, ...categoriesAt(model.steps, item).map(({ threshold }) => threshold)];
    const parts = credits.map((credit) => {
      const draws = posterior.markDraws(item, credit);
      const chance = mean(draws);
      return (meanProduct(draws, draws) - chance ** 2) / clampChance(chance);
    });
    return { item, explained: sum(parts) };
  });
  return rated.sort((a, b) => b.explained - a.explained).slice(0, length).map(({ item }) => item);
}

/** P_m is the chance of passing m steps less that of passing m + 1, and so for all linear in it. */
function byMark(ofNoStep: number, bySteps: readonly number[]): number[] {
  return [ofNoStep, ...bySteps].map((value, mark) => value - (bySteps[mark] ?? 0));
}

function centred(values: Float32Array): Float32Array {
  const centre = mean(values);
  return values.map((value) => value - centre);
}
