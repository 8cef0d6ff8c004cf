// Three sets of students: some propose a map, others confirm it, and the rest judge the result.
import type { Attempts } from "../attempts/types.ts";
import { groupStarts } from "../attempts/views/records.ts";
import { FEWEST_LOTS } from "../models/held-out/compare.ts";
import { firstStudentsWithin, shuffledStudents } from "../models/held-out/folds.ts";
import { heldOutStudents, studentsWith } from "../models/learning/held-out.ts";
import type { Answers } from "../wasm/maps/search-log.ts";

const CONFIRMING_SHARE = 0.35;
/** A larger log is searched on a sample, as more would add time and no precision. */
const MOST_ANSWERS = 1_000_000;
/** The search keeps three numbers for each student in each skill, and adds skills as it goes. */
const MOST_LEVELS = 4_000_000;
const ROOM_FOR_SKILLS = 256;

export interface Sample {
  /** Positions in `studentIds`: those who propose, and then those who confirm. */
  readonly students: readonly number[];
  readonly proposing: number;
  readonly judges: readonly number[];
}

/**
 * The judges are left out. They are the students whom every fit holds out, so a fit's own held-out
 * loss owes nothing to the search. `responses` must be in order of student.
 */
export function drawSample(responses: Attempts, seed: number, skills = 1): Sample {
  const first = groupStarts(responses.student, responses.studentIds.length);
  const isJudge = heldOutStudents(responses, { first }, seed);
  const others = shuffledStudents(responses, seed)
    .filter((who) => !isJudge[who] && first[who + 1] > first[who])
    .slice(0, Math.floor(MOST_LEVELS / (skills + ROOM_FOR_SKILLS)));
  const students = firstStudentsWithin(first, others, MOST_ANSWERS);
  const proposing = Math.ceil((1 - CONFIRMING_SHARE) * students.length);
  return { students, proposing, judges: [...studentsWith(isJudge, 1)] };
}

export function hasEnoughStudents({ students, proposing }: Sample): boolean {
  return students.length - proposing >= FEWEST_LOTS;
}

/** The sample's answers, with its students numbered in its order. */
export function answersOf(responses: Attempts, { students }: Sample): Answers {
  const starts = groupStarts(responses.student, responses.studentIds.length);
  const first = new Uint32Array(students.length + 1);
  students.forEach((who, at) => first[at + 1] = first[at] + starts[who + 1] - starts[who]);
  const [student, item] = [0, 1].map(() => new Uint32Array(first[students.length]));
  const outcome = new Float32Array(item.length);
  students.forEach((who, at) => {
    student.fill(at, first[at], first[at + 1]);
    item.set(responses.item.subarray(starts[who], starts[who + 1]), first[at]);
    const outcomes = responses.credit ?? responses.correct;
    outcome.set(outcomes.subarray(starts[who], starts[who + 1]), first[at]);
  });
  return { items: responses.itemIds.length, first, student, item, outcome };
}
