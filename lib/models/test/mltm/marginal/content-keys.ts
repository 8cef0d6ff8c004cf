// Keys that follow from the answers alone, by which students and items can be put in a fixed order.
import { mix } from "../../../../statistics/random.ts";
import type { Records } from "../../../../wasm/records.ts";

/** An item's key sums up its answers, each with its student's score. */
export function itemKeys({ firstResponse, item, correct }: Records, items: number): Uint32Array {
  const keys = new Uint32Array(items);
  for (let who = 0; who < firstResponse.length - 1; who++) {
    const first = firstResponse[who];
    const end = firstResponse[who + 1];
    let score = end - first;
    for (let at = first; at < end; at++) score = (score + (correct[at] << 16)) | 0;
    const [wrong, more] = [mix(score) | 0, mix(~score) | 0];
    for (let at = first; at < end; at++) keys[item[at]] += wrong + (more & -correct[at]);
  }
  return keys;
}

export interface Renumbered {
  /** Each answer's item, by its rank. */
  readonly item: Uint32Array;
  /** For each student, a key that sums up their answers, */
  readonly keys: Uint32Array;
  /** a number that those who sat the same form of a test share, */
  readonly forms: Uint32Array;
  /** and how often they answered each of their items, on average. */
  readonly repeats: Float32Array;
}

/** Renumbers the items, and describes the students in the same pass. */
export function renumber(
  { firstResponse, item: given, correct }: Records,
  ranks: Uint32Array,
): Renumbered {
  const students = firstResponse.length - 1;
  const item = new Uint32Array(given.length);
  const [keys, forms, repeats] = [
    new Uint32Array(students),
    new Uint32Array(students),
    new Float32Array(students),
  ];
  const outcomes = new Int32Array(2 * ranks.length).map((_, at) => mix(at + 1));
  for (let who = 0; who < students; who++) {
    const first = firstResponse[who];
    const end = firstResponse[who + 1];
    let key = 0, total = 0, distinct = 0, last = -1;
    for (let at = first; at < end; at++) {
      const rank = item[at] = ranks[given[at]];
      key = (key + outcomes[2 * rank + correct[at]]) | 0;
      total += rank;
      if (rank !== last) distinct++;
      last = rank;
    }
    keys[who] = key;
    forms[who] = total;
    repeats[who] = (end - first) / distinct || 1;
  }
  return { item, keys, forms, repeats };
}
