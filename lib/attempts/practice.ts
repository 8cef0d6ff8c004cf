import { spread } from "../statistics/comparisons.ts";
import { percent } from "../text/wording.ts";
import { LAYOUTS, type ReadResult } from "./reading.ts";
import type { Attempts } from "./types.ts";

export const PRACTICE_LAYOUTS: readonly string[] = [
  "assistments",
  "datashop",
  "riiid",
  "junyi",
  "sequences",
];
const DAY = 86_400;
const LEAST_REPEATS = 0.05;
/** A test in booklets leaves gaps too, but gives its students about as many items each. */
const UNEVEN_LENGTHS = 0.5;

/** Why a file looks like practice over time rather than a test, or nothing if it does not. */
export function signOfPractice({ responses, layout, reading }: ReadResult): string | undefined {
  if (PRACTICE_LAYOUTS.includes(layout)) return `it is ${LAYOUTS[layout]}`;
  // A row of a wide table is a sitting of a test, even if a student has several.
  if (reading.columns.some(({ use }) => use === "answers")) return undefined;
  return signInAnswers(responses, reading.repeatsKept);
}

/** The same of a long table's answers. `repeatsKept` is given where they have every attempt. */
export function signInAnswers(responses: Attempts, repeatsKept?: number): string | undefined {
  const { repeatsLeftOut = 0, correct, skillSet, order } = responses;
  const repeats = (repeatsKept ?? repeatsLeftOut) / (correct.length + repeatsLeftOut);
  if (repeats >= LEAST_REPEATS) {
    return `${percent(repeats)} of its answers are to an item met before`;
  }
  // A term of quizzes takes many days, and absences make its students' lengths differ.
  if (responses.quiz) return undefined;
  if (shareOverDays(responses) >= 0.5) return "most of its students answered on more than one day";
  if ((skillSet || order) && spreadOfLengths(responses) > UNEVEN_LENGTHS) {
    return `it has ${
      skillSet ? "skills" : "an order"
    }, and some students answered far more than others`;
  }
}

function shareOverDays({ studentIds, student, time }: Attempts): number {
  const firstSeen = new Map<number, number>();
  const returned = new Set<number>();
  time?.forEach((seconds, at) => {
    const first = firstSeen.get(student[at]);
    if (first === undefined) firstSeen.set(student[at], seconds);
    else if (Math.abs(seconds - first) >= DAY) returned.add(student[at]);
  });
  return returned.size / studentIds.length;
}

/** The standard deviation of students' numbers of answers, as a share of the mean. */
function spreadOfLengths({ studentIds, student }: Attempts): number {
  const lengths = new Float64Array(studentIds.length);
  for (let at = 0; at < student.length; at++) lengths[student[at]]++;
  const { mean, sd } = spread(lengths);
  return sd / mean;
}
