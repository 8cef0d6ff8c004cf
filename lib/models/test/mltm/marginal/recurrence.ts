// Whether a learned skill would be found again in other students.
import { munkres } from "munkres";
import { pearson } from "../../../../statistics/comparisons.ts";
import { Random } from "../../../../statistics/random.ts";
import { sigmoid } from "../../../../wasm/exact-math.ts";
import { answersOf } from "../../../../wasm/stored-records.ts";
import type { Monitor } from "../../../monitor.ts";
import { spreadOf } from "../population.ts";
import type { Cohort } from "./cohort.ts";
import { type Sample, sampleOf, trialStudents } from "./sample.ts";
import { ramp } from "./schedules.ts";
import type { Fitted } from "./train.ts";

const HALVES_STREAM = 6;
/** The students are halved again while the refits have seen fewer answers than this. */
const HALVINGS = { most: 3, answers: 30_000 };
/**
 * A skill is another below the first correlation over the items, and the same from the second. Each is
 * a base, plus so many times the 1 / √items that chance gives.
 */
const LIKENESS = [{ base: 0.25, chances: 1.25 }, { base: 0.5, chances: 1.5 }];

/** For each skill, how surely fits to two separate halves of the students both find it, from 0 to 1. */
export async function recurrenceOf(
  fitted: Fitted,
  cohort: Cohort,
  monitor: Monitor,
  fitTo: (sample: Sample) => Promise<Fitted>,
): Promise<number[]> {
  const random = new Random(0, HALVES_STREAM);
  const students = trialStudents(cohort);
  const halvings = Math.min(
    HALVINGS.most,
    Math.ceil(HALVINGS.answers / answersOf(cohort.records, students)),
  );
  const [other, same] = LIKENESS.map(({ base, chances }) =>
    base + chances / Math.sqrt(cohort.items)
  );
  const own = profiles(fitted);
  const recurrence = own.map(() => 0);
  for (let halving = 0; halving < halvings; halving++) {
    const sides = random.shuffle(students.map((_, at) => at & 1));
    const halves = [];
    for (const side of [0, 1]) {
      const half = sampleOf(cohort, students.filter((_, at) => sides[at] === side));
      monitor.begin("seeing which skills recur", 0.25 / halvings);
      halves.push(counterparts(own, profiles(await fitTo(half))));
    }
    const [first, second] = halves;
    own.forEach((skill, k) => {
      const agreement = Math.max(0, pearson(first[k], second[k]));
      const resemblance = (pearson(skill, first[k]) + pearson(skill, second[k])) / 2;
      // From halves to all the students, by Spearman and Brown's 2r / (1 + r).
      recurrence[k] += ramp(Math.min((2 * agreement) / (1 + agreement), resemblance), other, same);
    });
  }
  return recurrence.map((total) => total / halvings);
}

/** For each of `skills`, the one of `found` that it is paired with when the pairs are most alike. */
function counterparts(skills: Float32Array[], found: Float32Array[]): Float32Array[] {
  const partners = new Map(
    munkres(skills.map((skill) => found.map((other) => -pearson(skill, other)))),
  );
  return skills.map((_, k) => found[partners.get(k)!]);
}

/** For each skill and item, how much the item's chance hangs on the skill, in an average student. */
function profiles({ items, population }: Fitted): Float32Array[] {
  const { mean } = population;
  const bySkill = Array.from(mean, () => new Float32Array(items.slope.length));
  items.slope.forEach((slope, item) => {
    for (let link = items.firstLink[item]; link < items.firstLink[item + 1]; link++) {
      const k = items.skill[link];
      const spread = spreadOf(population, k);
      const passAt = (z: number): number =>
        sigmoid(slope * (mean[k] + z * spread - items.difficulty[link]));
      bySkill[k][item] = items.gate[link] * (passAt(1.5) - passAt(-1.5));
    }
  });
  return bySkill;
}
