// Which skills each answer practised.
import type { Attempts, QMatrix } from "../../attempts/types.ts";
import { InputError } from "../../text/errors.ts";

/** The one skill of a log that names none. */
const ONLY_SKILL = "Overall";
/** For the items of which no row names one, where others have skills. */
export const OTHER = "Other";

/** Sets of skills, each in rising order and numbered once. */
export class SkillSets {
  readonly all: (readonly number[])[] = [];
  readonly #numbers = new Map<string, number>();

  constructor(sets: readonly (readonly number[])[] = []) {
    for (const set of sets) this.add(set);
  }

  add(skills: readonly number[]): number {
    const set = skills.length === 1 ? skills : [...new Set(skills)].sort((a, b) => a - b);
    const key = set.join();
    if (!this.#numbers.has(key)) this.#numbers.set(key, this.all.push(set) - 1);
    return this.#numbers.get(key)!;
  }
}

type OwnSkills = Required<Pick<Attempts, "skillIds" | "skillSets" | "skillSet">> & {
  /** For each item, the set that most of its answers have. */
  readonly usualSet: Uint32Array;
};

/** Gives every answer a skill or more. A row that names none has its item's usual ones. */
export function ownSkills(attempts: Attempts, q?: QMatrix): OwnSkills {
  const { itemIds, item, skillSet, skillSets = [] } = attempts;
  const sets = new SkillSets();
  if (q || !skillSet || skillSets.every((set) => set.length === 0)) {
    const usualSet = Uint32Array.from(itemIds, (_, at) => sets.add(q?.needs[at] ?? [0]));
    const skillIds = q?.skills ?? [ONLY_SKILL];
    return { skillIds, skillSets: sets.all, skillSet: item.map((at) => usualSet[at]), usualSet };
  }
  const names = attempts.skillIds ?? [];
  const isSound = skillSet.every((set) => set < skillSets.length) &&
    skillSets.every((set) => set.every((skill) => names[skill] !== undefined));
  if (!isSound) throw new InputError("A response's skills point outside skillSets or skillIds.");

  const numbers = skillSets.map((set) => set.length > 0 ? sets.add(set) : -1);
  const other = names.includes(OTHER) ? names.indexOf(OTHER) : names.length;
  const usualSet = usualSets({ itemIds, item, skillSet }, numbers, () => sets.add([other]));
  const hasFallback = sets.all.some((set) => set[0] === names.length);
  return {
    skillIds: hasFallback ? [...names, OTHER] : names,
    skillSets: sets.all,
    skillSet: numbers.every((number, at) => number === at)
      ? skillSet
      : skillSet.map((set, at) => numbers[set] >= 0 ? numbers[set] : usualSet[item[at]]),
    usualSet,
  };
}

/** For each item, the first of `numbers[set]` to have most of its answers. −1 there is no vote. */
export function usualSets(
  { itemIds, item, skillSet }: Required<Pick<Attempts, "itemIds" | "item" | "skillSet">>,
  numbers: readonly number[],
  withoutVotes: (item: number) => number,
): Uint32Array {
  const leading = new Int32Array(itemIds.length).fill(-1);
  const lead = new Uint32Array(itemIds.length);
  // Most items have one set, so only the others' votes need a table.
  const votes = new Map<number, number>();
  for (let at = 0; at < item.length; at++) {
    const own = item[at];
    const set = numbers[skillSet[at]];
    if (set < 0) continue;
    if (leading[own] < 0) leading[own] = set;
    if (leading[own] === set) {
      lead[own]++;
      continue;
    }
    const key = set * itemIds.length + own;
    const count = (votes.get(key) ?? 0) + 1;
    votes.set(key, count);
    if (count <= lead[own]) continue;
    votes.set(leading[own] * itemIds.length + own, lead[own]);
    [leading[own], lead[own]] = [set, count];
  }
  return Uint32Array.from(leading, (set, item) => set >= 0 ? set : withoutVotes(item));
}
