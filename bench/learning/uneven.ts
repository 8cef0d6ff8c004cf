// Learners who differ in how fast they learn, with no ceiling and no forgetting.
import { replay, sequencesOf } from "../../lib/models/learning/sequences.ts";
import { fit } from "../../lib/models/fit.ts";
import { MASTERY } from "../../lib/models/learning/mastery.ts";
import { asLearning, newStudent } from "../../lib/models/learning/students.ts";
import { mean } from "../../lib/statistics/moments.ts";
import { Random } from "../../lib/statistics/random.ts";

const [STUDENTS, SKILLS, ITEMS, TRIES] = [200, 4, 12, 30];
/** No learner with a true chance of this or less should be called mastered. */
export const WEAK = 0.65;

const bell = (random: Random): number => 2.45 * (random.uniform() - random.uniform());

/** A learner's gain a try, in log-odds. */
export const PACES = {
  "drawing apart": (random: Random): number => 0.08 + 0.06 * bell(random),
  "a tenth never learn": (random: Random): number => random.uniform() < 0.1 ? 0 : 0.15,
};

/** At the end: how many intervals cover the true chance, and how many weak learners are called mastered. */
export async function unevenLearners(paceOf: (random: Random) => number, seed: number) {
  const random = new Random(seed);
  const hardness = Array.from({ length: SKILLS * ITEMS }, () => 0.7 * bell(random));
  const chanceOf = (level: number, item: number): number =>
    0.1 + 0.87 / (1 + Math.exp(hardness[item] - level));
  const rows: number[][] = [];
  const truths = Array.from({ length: STUDENTS }, (_, student) => {
    const [pace, ability] = [paceOf(random), 0.6 * bell(random) - 0.5];
    const levels = Array.from({ length: SKILLS }, () => ability + 0.4 * bell(random));
    for (let at = 0; at < SKILLS * TRIES; at++) {
      const item = random.below(SKILLS * ITEMS);
      const right = random.uniform() < chanceOf(levels[item % SKILLS], item);
      rows.push([student, item, Number(right), 60 * at + 86_400 * Math.floor(at / 10)]);
      levels[item % SKILLS] += pace;
    }
    return levels.map((level, skill) =>
      mean(Array.from({ length: ITEMS }, (_, at) => chanceOf(level, at * SKILLS + skill)))
    );
  });
  const names = (length: number): string[] => Array.from({ length }, (_, at) => String(at));
  const attempts = {
    ...{ studentIds: names(STUDENTS), itemIds: names(SKILLS * ITEMS), skillIds: names(SKILLS) },
    student: Uint32Array.from(rows, (row) => row[0]),
    item: Uint32Array.from(rows, (row) => row[1]),
    correct: Uint8Array.from(rows, (row) => row[2]),
    time: Float64Array.from(rows, (row) => row[3]),
    skillSet: Uint32Array.from(rows, (row) => row[1] % SKILLS),
    skillSets: names(SKILLS).map((_, skill) => [skill]),
  };
  const model = asLearning(await fit(attempts, { method: "tracing", threads: 1 }));
  const ends = truths.flatMap((own, who) => {
    const student = replay(newStudent(model), sequencesOf(model), who);
    return own.map((truth, skill) => ({ truth, ...student.skillChance(skill) }));
  });
  return {
    finallyCovered: mean(ends.map(({ truth, low, high }) => Number(low <= truth && truth <= high))),
    falselyMastered: mean(
      ends.filter(({ truth }) => truth <= WEAK).map(({ estimate }) => Number(estimate >= MASTERY)),
    ),
  };
}
