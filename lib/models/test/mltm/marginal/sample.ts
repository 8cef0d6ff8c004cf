// The part of a cohort that one fit sees.
import { sum } from "../../../../statistics/moments.ts";
import { Random } from "../../../../statistics/random.ts";
import { LANES, NOBODY } from "../../../../wasm/records.ts";
import {
  ANSWER_KINDS,
  answersOf,
  type Part as StoredPart,
  type StoredRecords,
} from "../../../../wasm/stored-records.ts";
import type { TrainingData } from "../../../../wasm/tiling.ts";
import type { Cohort } from "./cohort.ts";

const LANES_STREAM = 4;
/** On a large log, trials use only as many students as give this many answers, in all or an item. */
const TRIAL_ANSWERS = { inAll: 300_000, anItem: 300 };
/** Each pass rate is drawn towards the overall one by this many answers, which keeps it off 0 and 1. */
const PRIOR_ANSWERS = 2;

export type Part = Pick<StoredPart, "students" | "skip">;

export interface Sample extends Cohort, Part, TrainingData {}

export function sampleOf(cohort: Cohort, students: Uint32Array, skip?: Uint8Array): Sample {
  return { ...cohort, students, skip, lanes: assignLanes(cohort, students) };
}

export function trialStudents(cohort: Cohort): Uint32Array {
  const enough = Math.max(TRIAL_ANSWERS.inAll, TRIAL_ANSWERS.anItem * cohort.items);
  return thinned(cohort.records, cohort.everyone, enough);
}

/** Each group's share of some students, by their weights. */
export function groupShares(
  { group, groupOrder = [], samplingWeight }: Cohort,
  students: Uint32Array,
): number[] {
  const totals = groupOrder.map(() => 1e-9);
  if (!group) return [];
  for (const who of students) totals[group[who]] += samplingWeight?.[who] ?? 1;
  const all = sum(totals);
  return totals.map((total) => total / all);
}

/** An even spread of `students` who between them gave about `answers` answers. */
export function thinned(
  records: StoredRecords,
  students: Uint32Array,
  answers: number,
): Uint32Array {
  const share = answers / answersOf(records, students);
  if (!(share < 1)) return students;
  const kept = new Uint32Array(Math.ceil(students.length * share));
  // The first student of each stretch is written last.
  for (let at = students.length; at-- > 0;) kept[Math.floor(at * share)] = students[at];
  return kept.subarray(0, Math.floor((students.length - 1) * share) + 1);
}

/** Each item's share of right answers among some students. */
export function passRatesOf(
  { records, items, samplingWeight }: Cohort,
  students: Uint32Array,
  skip?: Uint8Array,
): Float64Array {
  const tallies = records.tallies({ students, skip, samplingWeight });
  const right = new Float64Array(items).map((_, item) => tallies[ANSWER_KINDS * item + 1]);
  const total = right.map((own, item) => own + tallies[ANSWER_KINDS * item]);
  const overall = right.reduce((a, b) => a + b, 1) / total.reduce((a, b) => a + b, 2);
  return right.map((value, at) => (value + PRIOR_ANSWERS * overall) / (total[at] + PRIOR_ANSWERS));
}

/**
 * Puts students into quads, in random order. A quad's are of one group, and those who
 * answered the same items go together, since a quad then pays once for each item.
 */
function assignLanes(
  { group, forms }: Cohort,
  students: Uint32Array,
): Uint32Array {
  const random = new Random(0, LANES_STREAM);
  const alike = new Map<number, number[]>();
  for (const who of random.shuffle(students.slice())) {
    const key = (group?.[who] ?? 0) * 2 ** 32 + forms[who];
    if (!alike.has(key)) alike.set(key, []);
    alike.get(key)!.push(who);
  }
  const filled: number[] = [];
  for (const key of Float64Array.from(alike.keys()).sort()) {
    const members = alike.get(key)!;
    while (
      filled.length % LANES > 0 &&
      group?.[members[0]] !== group?.[filled[filled.length - filled.length % LANES]]
    ) filled.push(NOBODY);
    for (const who of members) filled.push(who);
  }
  const places = random.shuffle(
    new Uint32Array(Math.ceil(filled.length / LANES)).map((_, at) => at),
  );
  const lanes = new Uint32Array(LANES * places.length).fill(NOBODY);
  filled.forEach((who, at) => lanes[LANES * places[Math.floor(at / LANES)] + at % LANES] = who);
  return lanes;
}
