// Which skills each answer practised.
import type { Attempts, QMatrix } from "../../attempts/types.ts";
import { groupBy } from "../../attempts/views/records.ts";
import { InputError } from "../../text/errors.ts";

/** The one skill of a log that names none. */
const ONLY_SKILL = "Overall";
/** For the items of which no row names one, where others have skills. */
const OTHER = "Other";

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
  const { starts, positions } = groupBy(item, itemIds.length);
  const votes = new Uint32Array(sets.all.length);
  const usualSet = Uint32Array.from(itemIds, (_, at) => {
    let usual = -1;
    const own = positions.subarray(starts[at], starts[at + 1]);
    for (const row of own) {
      const set = numbers[skillSet[row]];
      if (set >= 0 && ++votes[set] > (usual < 0 ? 0 : votes[usual])) usual = set;
    }
    for (const row of own) votes[numbers[skillSet[row]]] = 0;
    return usual >= 0 ? usual : sets.add([other]);
  });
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
