// What a page draws of a map: its items' embeddings, and its skills' learning curves.
import type { SkillMap } from "./changes.ts";
import type { Search } from "./search.ts";

/** An item's gains count for half with this many students, as fewer give mostly noise. */
const HALF_TRUST = 100;
/** A sound item's gain is about a quarter of a nat for each student, and its lift up to 1. */
const GAIN_SCALE = 4;
const MOST_TRIES = 20;
const FEWEST_ON_CURVE = 5;

/**
 * For each of `items` and each of `skills`, how well the skill's other items predict it, plus how
 * much more often than by chance one of them is answered next to it. Its own tag has no say.
 */
export function embeddings(
  search: Search,
  map: SkillMap,
  items: readonly number[],
  skills: readonly number[],
): number[][] {
  const { student, item } = search.log.answers;
  const cells = search.residuals.all;
  const beside = new Map(items.map((own) => [own, new Float64Array(map.skills + 1)]));
  const all = new Float64Array(map.skills + 1);
  const meet = (own: number, other: number): void => {
    for (const counts of [all, beside.get(own) ?? []]) {
      for (const skill of [...map.needs[other], map.skills]) if (skill in counts) counts[skill]++;
    }
  };
  for (let at = 1; at < item.length; at++) {
    if (student[at] !== student[at - 1] || item[at] === item[at - 1]) continue;
    meet(item[at], item[at - 1]);
    meet(item[at - 1], item[at]);
  }
  const share = (counts: Float64Array, skill: number): number =>
    counts[skill] / (counts[map.skills] || 1);
  return cells.under(map.needs, map.skills, (sums) =>
    items.map((own) => {
      sums.add(own, map.needs[own], -1);
      const gains = sums.itemGains(own);
      sums.add(own, map.needs[own]);
      const scale = GAIN_SCALE / (cells.answeredBy[own] + HALF_TRUST);
      return skills.map((skill) =>
        scale * gains[skill] + share(beside.get(own)!, skill) - share(all, skill)
      );
    }));
}

/** For each skill, the share right at each try, as far as a tenth of its students went. */
export function observedCurves({ log: { answers } }: Search, map: SkillMap): number[][] {
  const { student, item, outcome } = answers;
  const [counts, rights] = [0, 1].map(() => new Float64Array(map.skills * MOST_TRIES));
  const [owner, tries] = [new Int32Array(map.skills).fill(-1), new Uint32Array(map.skills)];
  for (let at = 0; at < item.length; at++) {
    for (const skill of map.needs[item[at]]) {
      if (owner[skill] !== student[at]) [owner[skill], tries[skill]] = [student[at], 0];
      if (tries[skill] === MOST_TRIES) continue;
      counts[skill * MOST_TRIES + tries[skill]]++;
      rights[skill * MOST_TRIES + tries[skill]++] += outcome[at];
    }
  }
  return Array.from({ length: map.skills }, (_, skill) => {
    const own = counts.subarray(skill * MOST_TRIES, (skill + 1) * MOST_TRIES);
    return [...own].filter((count) => count >= Math.max(FEWEST_ON_CURVE, own[0] / 10))
      .map((count, done) => rights[skill * MOST_TRIES + done] / count);
  });
}
