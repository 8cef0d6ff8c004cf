// A class's evidence in a form that is quick to send to another process.

import type { QMatrix } from "../attempts/types.ts";
import type { History } from "./history.ts";
import { mapInSlices } from "./slices.ts";

export interface PackedClass {
  readonly q: QMatrix;
  /** Times are in seconds. */
  readonly learners: readonly { item: Uint16Array; correct: Uint8Array; time: Float64Array }[];
}

/** Fewer learners cannot tell a hard exercise from their own weakness. */
export const FEWEST_LEARNERS = 8;
/** A learner who has tried fewer exercises says too little about how they compare. */
const FEWEST_EXERCISES = 8;
/** A learner's later responses would add time to a fit, and little else. */
const MOST_RESPONSES = 1000;

/** The histories that a fit can use: none, if they are too few. */
export function usableHistories(histories: readonly History[]): History[] {
  const broad = histories.filter(({ byItem }) => byItem.size >= FEWEST_EXERCISES);
  return broad.length >= FEWEST_LEARNERS ? broad : [];
}

export async function packClass(histories: readonly History[]): Promise<PackedClass> {
  const { itemIds, skills, needs } = histories[0].curriculum;
  const learners = await mapInSlices(histories, ({ evidence }) => {
    const used = evidence.slice(0, MOST_RESPONSES);
    return {
      item: new Uint16Array(used.map(({ item }) => item)),
      correct: new Uint8Array(used.map(({ right }) => Number(right))),
      time: new Float64Array(used.map(({ at }) => at / 1000)),
    };
  });
  return { q: { itemIds, skills, needs }, learners };
}
