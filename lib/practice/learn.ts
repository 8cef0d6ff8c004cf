// What to ask a student who is learning: the skill furthest from mastery, in an item that is neither
// trivial nor hopeless and was not just asked. Every consideration is a cost, counted in chance.
import {
  chanceInWords,
  type Learner,
  type SkillState,
  skillStates,
} from "../models/learning/progress.ts";
import type { Question } from "../models/learning/types.ts";
import { quoted } from "../text/wording.ts";
import { type Chosen, USUAL_CHANCE } from "./suggestion.ts";

export interface LearningChoice extends Learner {
  readonly model: { readonly skills: readonly string[] };
  readonly candidates: readonly Question[];
  readonly count: number;
  /** In seconds. */
  readonly time?: number;
  /** For each item that was asked, a number that is larger the more recently it was. */
  readonly lastAsked?: ReadonlyMap<number, number>;
  /** The skills that the student has tried. The default is all. */
  readonly practised?: ReadonlySet<number>;
  /** The skills that count. The default is all that the candidates need. */
  readonly skills?: readonly number[];
  /** The chance of success to aim for. */
  readonly target?: number;
}

const KINDS = { learning: "practise", fading: "review", mastered: "extend" } as const;
/** A skill costs the student's chance in it, and this. What has faded comes back soonest. */
const STATE_COSTS = { learning: 0, fading: -0.05, mastered: 0.15 };
/** A lower chance makes a skill no more urgent, or one that is hopeless would crowd out the rest. */
const LEAST_COST = 0.3;
/** An untried skill that is hard for everyone is no weakness, so the easier come first. */
const NEW_SKILL_COST = 0.65;
/** For each unit by which an item's chance misses the target. */
const MISS_COST = 0.5;
/** For the latest item, and for its skills. Both fall for each answer that has come since. */
const [REPEAT_COST, SAME_SKILL_COST] = [0.6, 0.1];
const RECENT = 8;
const SEEN_COST = 0.02;

/** The best of `candidates`, best first. A list takes turns among the skills that need work. */
export function chooseToLearn(choice: LearningChoice): Required<Chosen>[] {
  const { student, candidates, count, time, lastAsked, target = USUAL_CHANCE } = choice;
  const recency = recencies(lastAsked);
  const skills = choice.skills ?? [...new Set(candidates.flatMap(({ skills }) => skills))];
  const isNew = ({ skill }: SkillState): boolean => choice.practised?.has(skill) === false;
  const pools = new Map(
    skillStates(choice, skills, time).map((state) => {
      const { estimate } = state.chance;
      const cost = isNew(state)
        ? NEW_SKILL_COST - estimate / 10
        : Math.max(estimate, LEAST_COST) + STATE_COSTS[state.state];
      return [state.skill, { state, cost, questions: [] as Question[] }];
    }),
  );
  // Without this, a skill that will not yield would take every turn.
  for (const { item, skills } of candidates) {
    for (const skill of recency.has(item) ? skills : []) {
      const pool = pools.get(skill);
      if (pool) pool.cost += SAME_SKILL_COST * recency.get(item)!;
    }
  }
  const costOf = (skill: number): number => pools.get(skill)?.cost ?? Infinity;
  for (const question of candidates) {
    const neediest = question.skills.reduce((a, b) => costOf(b) < costOf(a) ? b : a);
    pools.get(neediest)?.questions.push(question);
  }

  let best: { item: number; chance: number; state: SkillState; cost: number }[] = [];
  for (const pool of [...pools.values()].sort((a, b) => a.cost - b.cost)) {
    if (best.length === count && best[count - 1].cost <= pool.cost) break;
    const rated = pool.questions.map((question) => {
      const { item } = question;
      const chance = student.chance(question, time);
      const again = lastAsked?.has(item) ? SEEN_COST + REPEAT_COST * (recency.get(item) ?? 0) : 0;
      const cost = pool.cost + MISS_COST * Math.abs(chance - target) + again;
      return { item, chance, state: pool.state, cost };
    }).sort((a, b) => a.cost - b.cost).slice(0, count);
    rated.forEach((one, turn) => one.cost += turn * SAME_SKILL_COST);
    best = [...best, ...rated].sort((a, b) => a.cost - b.cost).slice(0, count);
  }
  return best.map(({ item, chance, state }) => {
    const { skill } = state;
    const name = quoted(choice.model.skills[skill]);
    if (isNew(state)) {
      return { item, skill, chance, kind: "practise", reason: `It starts on ${name}.` };
    }
    return { item, skill, chance, kind: KINDS[state.state], reason: reasonFor(state, name) };
  });
}

/** 1 for the latest item, ½ for the one before, ⅓, and so on for a few. */
function recencies(lastAsked: ReadonlyMap<number, number> = new Map()): Map<number, number> {
  const latest = [...lastAsked].sort((a, b) => b[1] - a[1]).slice(0, RECENT);
  return new Map(latest.map(([item], since) => [item, 1 / (1 + since)]));
}

function reasonFor({ state, chance }: SkillState, skill: string): string {
  const share = chanceInWords(chance.estimate);
  if (state === "fading") return `It reviews ${skill}, which was mastered and is now at ${share}.`;
  if (state === "mastered") return `It keeps up ${skill}, which is mastered, at ${share}.`;
  return `It practises ${skill}, which is at ${share} and not yet mastered.`;
}
