// Classes with a known truth, shared by the tests and bench/classroom-profiles.ts.
import { Curriculum } from "../../lib/classroom/curriculum.ts";
import { History } from "../../lib/classroom/history.ts";
import { packClass, usableHistories } from "../../lib/classroom/packing.ts";
import { Profile, Profiler } from "../../lib/classroom/profile.ts";
import { refitPacked } from "../../lib/classroom/refit.ts";
import {
  simulateExercises,
  strongLevel,
  trueChance,
  weakLevel,
} from "../../lib/classroom/simulated-learner.ts";
import { weakestSkill } from "../../lib/classroom/skill-chance.ts";
import { COURSE_BANK } from "../../lib/course/bank.ts";
import { decodeModel } from "../../lib/models/file/model-file.ts";
import { Random } from "../../lib/statistics/random.ts";

export const COURSE = new Curriculum([COURSE_BANK]);
export const priors = new Profiler(COURSE);
export const itemOf = (id) => COURSE.itemOf(id);
const EVERY_ITEM = COURSE.taught(null);
const MINUTE = 60_000;

export function attemptAt(item, correct, more = {}, { exercises } = COURSE) {
  const { id: exercise, version } = exercises[item];
  const unaided = { number: 1, answer: "{}", mistake: null, hints: 0, afterSolution: false };
  return { exercise, version, correct, ...unaided, at: 0, ...more };
}

/** Each learner is strong in every skill but one, which is `weak` or else drawn at random. */
export function plantedClass(seed, size, weak) {
  const random = new Random(seed);
  const items = simulateExercises(random, COURSE);
  const learners = Array.from({ length: size }, () => {
    const planted = weak ?? random.below(COURSE.skills.length);
    const levels = COURSE.skills.map((_, k) => (k === planted ? weakLevel : strongLevel)(random));
    return { planted, levels, history: new History(COURSE) };
  });
  return { random, items, learners };
}

/** Learners take an exercise a minute: the suggested one, unless `choose(turn)` gives an item. */
export function practise(
  { random, items, learners },
  attempts,
  { profiler = priors, choose } = {},
) {
  for (const { history, levels } of learners) {
    const profile = new Profile(profiler, history);
    for (let turn = 0; turn < attempts; turn++) {
      const at = history.attempts * MINUTE;
      const item = choose?.(turn) ?? itemOf(profile.suggest(EVERY_ITEM, at).exercise);
      history.add(attemptAt(item, random.uniform() < trueChance(items, levels, item), { at }));
    }
  }
}

/** The profiler that a server would use after a refit. */
export async function refitted({ learners }) {
  const usable = usableHistories(learners.map(({ history }) => history));
  const file = usable.length > 0 && await refitPacked(await packClass(usable));
  return file ? new Profiler(COURSE, decodeModel(file)) : priors;
}

export function improve({ random, learners }) {
  for (const learner of learners) learner.levels[learner.planted] = strongLevel(random);
}

export const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;

/** The mean chance on a skill's exercises, for a learner at `level` who has every other skill. */
function trueSkillChance(items, skill, level) {
  const levels = COURSE.skills.map((_, other) => other === skill ? level : Infinity);
  const own = EVERY_ITEM.filter((item) => COURSE.needs[item].includes(skill));
  return mean(own.map((item) => trueChance(items, levels, item)));
}

/** How the profiles compare with the truth. */
export function measure({ items, learners }, profiler = priors) {
  const rows = learners.map(({ history, levels, planted }) => {
    const skills = new Profile(profiler, history).skills(history.attempts * MINUTE);
    const truths = levels.map((level, skill) => trueSkillChance(items, skill, level));
    return {
      named: Number(weakestSkill(skills) === planted),
      plantedChance: skills[planted].chance,
      error: mean(skills.map(({ chance }, k) => Math.abs(chance - truths[k]))),
      covered: mean(
        skills.map(({ low, high }, k) => low <= truths[k] && truths[k] <= high),
      ),
    };
  });
  return meanOf(rows);
}

export function meanOf(rows) {
  return Object.fromEntries(
    Object.keys(rows[0]).map((key) => [key, mean(rows.map((r) => r[key]))]),
  );
}
