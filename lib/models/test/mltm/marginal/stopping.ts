// A quick test for students who stopped before the end, which every fit of a test makes.
import type { Attempts } from "../../../../attempts/types.ts";
import { sortedStarts } from "../../../../attempts/views/records.ts";

const MOST_STUDENTS = 1500;
const LATE_ITEMS = 12;
/** Of the early score. */
const BANDS = 6;
/** The furthest apart that a pair of items may be. */
const LONGEST_LAG = 3;

/** For each student. The late items are bits, from the lowest. */
interface LateAnswers {
  readonly answered: Uint16Array;
  readonly earned: Uint16Array;
  readonly band: Uint8Array;
}

/**
 * Stopping makes late items go together, but not among students who went on to earn something. This is
 * the z of that difference, in covariances within bands of the early score.
 */
export function signOfStopping(responses: Attempts, order: readonly number[]): number {
  const late = Math.min(LATE_ITEMS, Math.floor(order.length / 2));
  const answers = lateAnswers(responses, order.slice(-late));
  let [gaps, variance] = [0, 0];
  for (let second = 1; second < late - 1; second++) {
    for (let first = Math.max(0, second - LONGEST_LAG); first < second; first++) {
      const counts = countPairs(answers, first, second);
      const onward = correlationWithin(counts.subarray(4 * BANDS));
      const all = correlationWithin(counts.subarray(0, 4 * BANDS));
      if (!(all.students > onward.students && onward.students > 20)) continue;
      // The second group is part of the first, so their difference has the difference of their variances.
      const own = 1 / onward.students - 1 / all.students + 0.1 / all.students;
      gaps += (all.correlation - onward.correlation) / Math.sqrt(own);
      variance += LONGEST_LAG;
    }
  }
  return gaps / Math.sqrt(variance);
}

function lateAnswers(
  { student, item, correct, credit, studentIds, itemIds }: Attempts,
  lateItems: readonly number[],
): LateAnswers {
  const bitOf = new Uint16Array(itemIds.length);
  lateItems.forEach((own, place) => bitOf[own] = 1 << place);
  const students = Math.min(studentIds.length, MOST_STUDENTS);
  const starts = sortedStarts(student, students);
  const [answered, earned] = [new Uint16Array(students), new Uint16Array(students)];
  const marks = credit ?? correct;
  const shares = new Float32Array(students).map((_, who) => {
    let total = 0, count = 0;
    for (let at = starts[who], end = starts[who + 1]; at < end; at++) {
      const bit = bitOf[item[at]];
      if (bit === 0) {
        total += marks[at];
        count++;
      } else {
        answered[who] |= bit;
        earned[who] |= bit * +(marks[at] > 0);
      }
    }
    return total / (count || 1);
  });
  const sorted = shares.toSorted();
  const band = new Uint8Array(students);
  for (let next = 1; next < BANDS; next++) {
    const floor = sorted[Math.floor(next * students / BANDS)];
    shares.forEach((share, who) => band[who] += +(share >= floor));
  }
  return { answered, earned, band };
}

/** [everyone, those who went on][bands][first's outcome][second's outcome] */
function countPairs(
  { answered, earned, band }: LateAnswers,
  first: number,
  second: number,
): Uint32Array {
  const counts = new Uint32Array(8 * BANDS);
  for (let who = 0; who < band.length; who++) {
    const isPair = (answered[who] >> first) & (answered[who] >> second) & 1;
    const cell = 4 * band[who] + 2 * ((earned[who] >> first) & 1) + ((earned[who] >> second) & 1);
    counts[cell] += isPair;
    counts[4 * BANDS + cell] += isPair & +(earned[who] >> second > 1);
  }
  return counts;
}

/** Of two outcomes within bands. `counts` is [bands][00, 01, 10, 11]. */
function correlationWithin(counts: Uint32Array): { correlation: number; students: number } {
  let products = 0, firstSquares = 1e-9, secondSquares = 1e-9, students = 0;
  for (let at = 0; at < counts.length; at += 4) {
    const neither = counts[at],
      second = counts[at + 1],
      first = counts[at + 2],
      both = counts[at + 3];
    const total = neither + second + first + both;
    students += total;
    products += (both * neither - first * second) / (total || 1);
    firstSquares += ((first + both) * (second + neither)) / (total || 1);
    secondSquares += ((second + both) * (first + neither)) / (total || 1);
  }
  return { correlation: products / Math.sqrt(firstSquares * secondSquares), students };
}
