import { sum } from "../../statistics/moments.ts";
import type { Responses } from "../types.ts";

/** Each rate is drawn towards the overall one by this many answers, which keeps it off 0 and 1. */
const PRIOR_ANSWERS = 2;

/** Each student's or item's share of right answers, leaving out those marked in `skip`. */
export function passRates(
  responses: Responses,
  of: "student" | "item",
  skip?: Uint8Array,
  outcomes: ArrayLike<number> = responses.correct,
): Float64Array {
  const { weight, [of]: keys } = responses;
  const count = (of === "item" ? responses.itemIds : responses.studentIds).length;
  // For each, the weights of the wrong answers and of the right ones.
  const tallies = new Float64Array(2 * count);
  const isPlain = !weight && outcomes === responses.correct;
  if (isPlain) tallies.set(countOutcomes(keys, responses.correct, count, skip));
  for (let at = 0; !isPlain && at < keys.length; at++) {
    const share = (weight ? weight[at] : 1) * (skip ? 1 - skip[at] : 1);
    tallies[2 * keys[at]] += share * (1 - outcomes[at]);
    tallies[2 * keys[at] + 1] += share * outcomes[at];
  }
  const right = tallies.filter((_, at) => at % 2 === 1);
  const overall = (sum(right) + 1) / (sum(tallies) + 2);
  return right.map((value, key) =>
    (value + PRIOR_ANSWERS * overall) / (tallies[2 * key] + value + PRIOR_ANSWERS)
  );
}

/** [keys][wrong, right]. Whole numbers are several times quicker to add up. */
export function countOutcomes(
  keys: Uint32Array,
  correct: Uint8Array,
  count: number,
  skip?: Uint8Array,
): Int32Array {
  const counts = new Int32Array(2 * count);
  if (skip) {
    for (let at = 0; at < keys.length; at++) counts[2 * keys[at] + correct[at]] += 1 - skip[at];
  } else for (let at = 0; at < keys.length; at++) counts[2 * keys[at] + correct[at]]++;
  return counts;
}
