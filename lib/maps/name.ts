// Names for skills, from the items' wording.
import { chiSquared } from "../bayes/counting/ranking.ts";
import { countTerms } from "../bayes/terms.ts";
import type { ChangeList, TestedChange } from "../models/map-record.ts";
import { changed, itemsBySkill, mapOf, type SkillMap } from "./changes.ts";

const WORD = /^\p{L}{3,}$|^\p{Lo}{2}$/u;
/** Luck gives a larger χ² one time in a thousand. */
const LEAST_CHI_SQUARED = 10.8;
/** A name's terms are in this share of the skill's items, and nearly as telling as its best one. */
const [LEAST_SHARE, NEARLY] = [0.3, 0.8];
const MOST_TERMS = 3;

/** Each item's words, in the order of its text. An item with no text goes by its id. */
export function wordsOf(
  itemIds: readonly string[],
  wording: Readonly<Record<string, string>> = {},
): string[][] {
  return itemIds.map((id) =>
    [...countTerms(Object.hasOwn(wording, id) ? wording[id] : id).keys()].filter((term) =>
      WORD.test(term)
    )
  );
}

/** For each set of items, the terms that set it apart from the rest of `among` by χ², if any do. */
function tellingTerms(
  words: readonly string[][],
  sets: readonly (readonly number[])[],
  among: readonly number[],
): string[] {
  const having = (items: readonly number[]): Map<string, number> => {
    const counts = new Map<string, number>();
    for (const term of items.flatMap((at) => words[at])) {
      counts.set(term, (counts.get(term) ?? 0) + 1);
    }
    return counts;
  };
  const everywhere = having(among);
  return sets.map((items) => {
    const others = among.length - items.length;
    const rated = [...having(items)].flatMap(([term, inside]) => {
      const outside = everywhere.get(term)! - inside;
      const isCommon = inside >= Math.max(2, LEAST_SHARE * items.length) &&
        inside * others > outside * items.length;
      return isCommon ? { term, worth: chiSquared(inside, outside, items.length, others) } : [];
    });
    const least = Math.max(LEAST_CHI_SQUARED, ...rated.map(({ worth }) => NEARLY * worth));
    const best = rated.filter(({ worth }) => worth >= least);
    const kept = best.toSorted((a, b) => b.worth - a.worth || b.term.length - a.term.length).slice(
      0,
      MOST_TERMS,
    );
    return best.filter((one) => kept.includes(one)).map(({ term }) => term).join(" ");
  });
}

export function foundNames(map: SkillMap, words: readonly string[][]): string[] {
  const names: string[] = [];
  tellingTerms(words, itemsBySkill(map), [...words.keys()]).forEach((terms, skill) => {
    const name = terms
      ? terms.replace(/^./u, (first) => first.toUpperCase())
      : `Skill ${skill + 1}`;
    names.push(unusedName(name, names));
  });
  return names;
}

/** The given map with its changes. Every skill keeps its name, and a part says what it came from. */
export function namedChanges(
  given: Omit<ChangeList, "changes">,
  changes: readonly TestedChange[],
  words: readonly string[][],
): ChangeList {
  const skills = [...given.skills];
  const origins = new Map<number, { name: string; parts: number }>();
  let map = mapOf(given);
  for (const change of changes) {
    const before = map;
    map = changed(map, [change]);
    if (change.kind !== "split") continue;
    const [parent] = change.from;
    const origin = origins.get(parent) ?? { name: skills[parent], parts: 1 };
    const parts = change.to.map((_, part) =>
      change.items.filter((_, at) => change.part![at] === part)
    );
    const whole = before.needs.flatMap((own, item) => own.includes(parent) ? item : []);
    tellingTerms(words, parts, whole).forEach((terms, part) => {
      const name = `${origin.name} (${terms || `part ${++origin.parts}`})`;
      skills[change.to[part]] = unusedName(name, skills);
      origins.set(parent, origin).set(change.to[part], origin);
    });
  }
  // A split that was not confirmed leaves its numbers unused.
  return { skills: Array.from(skills, (name) => name ?? ""), needs: given.needs, changes };
}

export function unusedName(name: string, taken: readonly string[]): string {
  let [own, count] = [name, 1];
  while (taken.includes(own)) own = `${name} ${++count}`;
  return own;
}
