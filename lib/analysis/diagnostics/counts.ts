import type { Attempts } from "../../attempts/types.ts";
import { countOutcomes } from "../../attempts/views/pass-rates.ts";
import { memoised } from "../../models/memoised.ts";

/** The answers of each student or item. A share is NaN where there are none. */
export interface AnswerCounts {
  readonly answers: Uint32Array;
  /** The share with full marks. */
  readonly right: Float64Array;
  /** The share of the marks. */
  readonly credit: Float64Array;
}

/** An answer counts once, whatever its weight above 0. An item's shares heed sampling weights. */
export function countAnswers(responses: Attempts, of: "student" | "item"): AnswerCounts {
  return countsOf(responses)[of] ??= countBy(responses, of);
}

const countsOf = /* @__PURE__ */ memoised((_: Attempts): Record<string, AnswerCounts> => ({}));

function countBy(responses: Attempts, of: "student" | "item"): AnswerCounts {
  const { student, item, correct, credit = correct, weight, fullMarks, [of]: keys } = responses;
  const samplingWeight = of === "item" ? responses.samplingWeight : undefined;
  const count = (of === "item" ? responses.itemIds : responses.studentIds).length;
  const answers = new Uint32Array(count);
  if (!weight && !samplingWeight && !fullMarks && credit === correct) {
    const outcomes = countOutcomes(keys, correct, count);
    const right = new Float64Array(count);
    for (let key = 0; key < count; key++) {
      answers[key] = outcomes[2 * key] + outcomes[2 * key + 1];
      right[key] = outcomes[2 * key + 1] / answers[key];
    }
    return { answers, right, credit: right };
  }
  const [shares, right, marks, earned] = [0, 1, 2, 3].map(() => new Float64Array(count));
  for (let at = 0; at < keys.length; at++) {
    if (weight?.[at] === 0) continue;
    const share = samplingWeight?.[student[at]] ?? 1;
    const worth = share * (fullMarks?.[item[at]] ?? 1);
    answers[keys[at]]++;
    shares[keys[at]] += share;
    right[keys[at]] += share * correct[at];
    marks[keys[at]] += worth;
    earned[keys[at]] += worth * credit[at];
  }
  return {
    answers,
    right: right.map((total, at) => total / shares[at]),
    credit: earned.map((total, at) => total / marks[at]),
  };
}

export function shareRight({ right }: AnswerCounts, at: number): number | null {
  return finite(right[at]);
}

/** null stands for a value that cannot be given. */
export function finite(value: number): number | null {
  return Number.isFinite(value) ? value : null;
}
