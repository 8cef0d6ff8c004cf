// Changes to a map that the residuals or the order of practice suggest. None is tested here.
import type { Change } from "../models/map-record.ts";
import { grouped } from "../statistics/grouped.ts";
import { sum } from "../statistics/moments.ts";
import type { Random } from "../statistics/random.ts";
import { log } from "../wasm/exact-math.ts";
import type { ItemResiduals, SkillSums } from "../wasm/maps/residuals.ts";
import { itemChange, itemsBySkill, type SkillMap } from "./changes.ts";

/** The outcomes of an item that fewer students answered say next to nothing about its skill. */
export const FEWEST_STUDENTS = 12;
const FEWEST_PART_ITEMS = 2;

/** Pairs of skills, no skill twice, of which each predicts the other's answers. */
export function merges(cells: ItemResiduals, map: SkillMap, least = 0): Change[] {
  const members = itemsBySkill(map);
  const gains = cells.under(
    map.needs,
    map.skills,
    (sums) => members.map((_, a) => sums.skillGains(a)),
  );
  const pairs = members.flatMap((own, a) => {
    let best = { a, b: -1, gain: least };
    members.forEach((others, b) => {
      const gain = gains[a][b] + gains[b][a];
      if (b !== a && others.length > 0 && gain > best.gain) best = { a, b, gain };
    });
    return own.length > 0 && best.b >= 0 ? best : [];
  });
  const taken = new Set<number>();
  return pairs.sort((x, y) => y.gain - x.gain).flatMap(({ a, b }) => {
    if (taken.has(a) || taken.has(b)) return [];
    taken.add(a).add(b);
    const [to, from] = [a, b].sort((x, y) => members[y].length - members[x].length || x - y);
    return { kind: "merge", basis: "outcomes", from: [from], to: [to], items: members[from] };
  });
}

/** Items that other skills explain better. Each change is made before the next item is looked at. */
export function moves(cells: ItemResiduals, map: SkillMap, price = priceOfChoice(map)): Change[] {
  const priceOfLink = priceOfChoice(map);
  const sizes = itemsBySkill(map).map(({ length }) => length);
  return cells.under(
    map.needs,
    map.skills,
    (sums) =>
      map.needs.flatMap((present, item): Change | [] => {
        // A skill's only item has nothing to be compared with there.
        const isAlone = present.some((skill) => sizes[skill] === 1);
        if (cells.answeredBy[item] < FEWEST_STUDENTS || isAlone || present.length === 0) return [];
        sums.add(item, present, -1);
        const best = bestSkills(sums, item, present, price, priceOfLink);
        sums.add(item, best);
        if (best === present) return [];
        for (const skill of present) sizes[skill]--;
        for (const skill of best) sizes[skill]++;
        return itemChange(item, present, best);
      }),
  );
}

/** In nats: what picking the best of the skills gains by luck, and some more. */
function priceOfChoice({ skills }: SkillMap): number {
  return 1 + log(skills);
}

/** Among the sets that are one step from `present`, and the best single skill with or without another. */
function bestSkills(
  sums: SkillSums,
  item: number,
  present: readonly number[],
  price: number,
  priceOfLink: number,
): readonly number[] {
  const extended = (kept: readonly number[], gains = sums.itemGains(item, kept)) => {
    let best = -1;
    for (let skill = 0; skill < gains.length; skill++) {
      if (!(gains[skill] <= gains[best]) && !kept.includes(skill)) best = skill;
    }
    return { skills: [...kept, best], gain: gains[best] ?? -Infinity };
  };
  const alone = sums.itemGains(item);
  const single = extended([], alone);
  // Two skills gain at most about twice what the better one does.
  if (2 * single.gain < price) return present;
  const rated = (skills: readonly number[]) => ({
    skills,
    gain: (skills.length > 1 ? sums.itemGains(item, skills.slice(1)) : alone)[skills[0]],
  });
  const shorter = present.length > 1 ? present.map((_, at) => present.toSpliced(at, 1)) : [];
  const others = [
    single,
    extended(single.skills),
    ...shorter.flatMap((own) => [rated(own), extended(own)]),
  ];
  let [best, most] = [present, Math.max(0, rated(present).gain) + price];
  for (const { skills, gain } of others) {
    const net = gain - priceOfLink * Math.max(0, skills.length - present.length);
    const isNew = skills.length !== present.length || skills.some((k) => !present.includes(k));
    if (isNew && net > most) [best, most] = [skills, net];
  }
  return best;
}

/** For each skill, the two parts that students differ most between. The larger keeps the skill. */
export function splitsByOutcomes(
  cells: ItemResiduals,
  map: SkillMap,
  random: Random,
  isOpen: (skill: number) => boolean = () => true,
): Change[] {
  const parts = cells.under(map.needs, map.skills, (sums) =>
    itemsBySkill(map).map((all, skill) => {
      const items = all.filter((item) => cells.answeredBy[item] >= FEWEST_STUDENTS);
      if (!isOpen(skill) || items.length < 2 * FEWEST_PART_ITEMS) return [];
      const contrast = sums.contrast(skill, items, items.map(() => random.uniform(-1, 1)));
      const sides = [1, -1].map((sign) => items.filter((_, at) => sign * contrast[at] > 0));
      const [smaller] = sides.sort((a, b) => a.length - b.length);
      return smaller.length < FEWEST_PART_ITEMS ? [] : [smaller];
    }));
  return asSplits(map, parts, "outcomes");
}

/** For each skill, its items by their units of practice. Small units stay with the largest. */
export function splitsByOrder(cells: ItemResiduals, map: SkillMap, units: Uint32Array): Change[] {
  const sizeOf = (items: readonly number[]): number => sum(items.map((at) => cells.answeredBy[at]));
  const parts = itemsBySkill(map).map((items) =>
    [...grouped(items, (item) => units[item]).values()]
      .filter((own) => own.length >= FEWEST_PART_ITEMS && sizeOf(own) >= FEWEST_UNIT_ANSWERS)
      .sort((a, b) => sizeOf(b) - sizeOf(a)).slice(1)
  );
  return asSplits(map, parts, "order");
}

/** A unit with fewer answers is too small to be a skill. */
export const FEWEST_UNIT_ANSWERS = 50;

/** `parts` has, for each skill, the sets of its items that become skills of their own. */
function asSplits(map: SkillMap, parts: number[][][], basis: Change["basis"]): Change[] {
  let next = map.skills;
  return parts.flatMap((own, skill) =>
    own.length === 0 ? [] : {
      kind: "split",
      basis,
      from: [skill],
      to: own.map(() => next++),
      items: own.flat(),
      part: own.flatMap((items, at) => items.map(() => at)),
    }
  );
}
