// The items on which each skill's chance is taken.
import { MOST_NOTED } from "../../../wasm/tracing/live.ts";
import type { Question, Sequences } from "../types.ts";

/** A skill with more is judged on this many, spread from its easiest to its hardest. */
const MOST_ITEMS = MOST_NOTED;
const FEWEST_ALONE = 0.1;

/** For each skill in turn: how many questions, and for each its item, how many other skills, and those. */
export type SkillItems = Uint32Array;

interface Asked extends Question {
  readonly difficulty: number;
  answers: number;
}

/**
 * Where enough of a skill's answers need it alone, the others are left out, as they would lay
 * another skill's faults on it. Among many items, those that are asked often are the likelier picks.
 */
export function skillItemsOf(log: Sequences, difficultyOf: (item: number) => number): SkillItems {
  const bySkill = Array.from({ length: log.skills }, (): Asked[] => []);
  for (const asked of askedIn(log, difficultyOf)) {
    for (const skill of asked.skills) bySkill[skill].push(asked);
  }
  return Uint32Array.from(bySkill.flatMap((all, skill) => {
    const alone = all.filter(({ skills }) => skills.length === 1);
    const pool = answersTo(alone) >= FEWEST_ALONE * answersTo(all) ? alone : all;
    pool.sort((a, b) => a.difficulty - b.difficulty);
    const picks = pool.length > MOST_ITEMS ? quantiles(pool) : pool;
    return [
      picks.length,
      ...picks.flatMap(({ item, skills }) => [
        item,
        skills.length - 1,
        ...skills.filter((other) => other !== skill),
      ]),
    ];
  }));
}

/** For each skill its questions, in which it stands first. */
export function questionsOf(packed: SkillItems): Question[][] {
  const bySkill: Question[][] = [];
  for (let at = 0; at < packed.length;) {
    const length = Math.min(packed[at++], MOST_ITEMS);
    bySkill.push(Array.from({ length }, () => {
      const [item, others] = [packed[at++], packed[at++]];
      return { item, skills: [bySkill.length, ...packed.subarray(at, at += others)] };
    }));
  }
  return bySkill;
}

/** Each item with its usual skills, and with any others that a row gave it. */
function askedIn(log: Sequences, difficultyOf: (item: number) => number): Asked[] {
  const { item, skillSet, skillSets, usualSet, items } = log;
  const counts = new Uint32Array(items);
  const unusual = new Map<number, number>();
  for (let at = 0; at < item.length; at++) {
    if (skillSet[at] === usualSet[item[at]]) counts[item[at]]++;
    else {
      const key = skillSet[at] * items + item[at];
      unusual.set(key, (unusual.get(key) ?? 0) + 1);
    }
  }
  const asked = (item: number, set: number, answers: number): Asked => (
    { item, skills: skillSets[set], difficulty: difficultyOf(item), answers }
  );
  return [
    // An item that nobody has answered yet counts too.
    ...Array.from(usualSet, (set, item) => asked(item, set, counts[item] || 1)),
    ...Array.from(unusual, ([key, count]) => asked(key % items, Math.floor(key / items), count)),
  ];
}

function answersTo(questions: readonly Asked[]): number {
  return questions.reduce((total, { answers }) => total + answers, 0);
}

function quantiles(pool: readonly Asked[]): Asked[] {
  const stride = answersTo(pool) / MOST_ITEMS;
  let [at, passed] = [0, pool[0].answers];
  return Array.from({ length: MOST_ITEMS }, (_, pick) => {
    while (passed < (pick + 0.5) * stride) passed += pool[++at].answers;
    return pool[at];
  });
}
