// A skill map in numbers, and what changes make of it.
import type { QMatrix } from "../attempts/types.ts";
import type { Change, ChangeList } from "../models/map-record.ts";
import type { Needs } from "../wasm/maps/search-log.ts";

export interface SkillMap {
  /** How many there are. One that was merged into another keeps its number, and has no items. */
  readonly skills: number;
  readonly needs: Needs;
}

export function oneSkill(items: number): SkillMap {
  return { skills: 1, needs: Array(items).fill([0]) };
}

/** Any of a list's changes may be left out, so an item need not have the skill that it is to leave. */
export function changed(map: SkillMap, changes: readonly Change[]): SkillMap {
  const needs = [...map.needs];
  let { skills } = map;
  for (const { kind, from, to, items, part } of changes) {
    items.forEach((item, at) => {
      const kept = needs[item].filter((skill) => !from.includes(skill));
      if (from.length > 0 && kept.length === needs[item].length) {
        if (kind === "move") needs[item] = to;
        return;
      }
      const own = [...new Set([...kept, ...part ? [to[part[at]]] : to])];
      if (own.length > 0) needs[item] = own;
    });
    skills = to.reduce((count, skill) => Math.max(count, skill + 1), skills);
  }
  return { skills, needs };
}

/** The change that takes one item from some skills to others. */
export function itemChange(
  item: number,
  before: readonly number[],
  after: readonly number[],
): Change {
  const from = before.filter((skill) => !after.includes(skill));
  const to = after.filter((skill) => !before.includes(skill));
  const kind = from.length === 0 ? "link" : to.length === 0 ? "unlink" : "move";
  return { kind, basis: "outcomes", from, to, items: [item] };
}

/** For each skill, the items that need it. */
export function itemsBySkill({ skills, needs }: SkillMap): number[][] {
  const items = Array.from({ length: skills }, (): number[] => []);
  needs.forEach((own, item) => own.forEach((skill) => items[skill].push(item)));
  return items;
}

/** Without the skills that no item needs, and numbered in the order of their first items. */
export function renumbered({ needs }: Pick<SkillMap, "needs">): SkillMap {
  const numbers = new Map([...new Set(needs.flat())].map((skill, at) => [skill, at]));
  return {
    skills: numbers.size,
    needs: needs.map((own) => own.map((skill) => numbers.get(skill)!).sort((a, b) => a - b)),
  };
}

export function mapOf({ skills, needs }: Pick<QMatrix, "skills" | "needs">): SkillMap {
  return { skills: skills.length, needs };
}

/** The Q-matrix after some of a list's changes, without the skills that are left with no item. */
export function changedQ(
  itemIds: readonly string[],
  list: Pick<ChangeList, "skills" | "needs">,
  changes: readonly Change[],
): QMatrix {
  const { needs } = changed(mapOf(list), changes);
  const used = [...new Set(needs.flat())].sort((a, b) => a - b);
  const numbers = new Map(used.map((skill, at) => [skill, at]));
  return {
    itemIds,
    skills: used.map((skill) => list.skills[skill]),
    needs: needs.map((own) => own.map((skill) => numbers.get(skill)!).sort((a, b) => a - b)),
  };
}
