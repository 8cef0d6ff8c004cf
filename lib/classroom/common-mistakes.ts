import { EXERCISES } from "../course/catalogue.ts";
import { type MistakeId, MISTAKES } from "../course/mistakes.ts";
import type { History } from "./history.ts";

export interface CommonMistake {
  readonly label: string;
  readonly learners: number;
  readonly times: number;
  /** The title of the exercise in which it is made most. */
  readonly exercise: string;
}

const MOST_SHOWN = 5;

/** The recognised mistakes that most learners have made. */
export function commonMistakes(histories: readonly History[]): CommonMistake[] {
  const totals = new Map<MistakeId, { learners: number; byItem: number[] }>();
  for (const { mistakes } of histories) {
    for (const [id, counts] of mistakes) {
      if (id === "other") continue;
      const total = totals.get(id) ?? { learners: 0, byItem: EXERCISES.map(() => 0) };
      totals.set(id, total);
      total.learners++;
      for (const [item, count] of counts) total.byItem[item] += count;
    }
  }
  return Array.from(totals, ([id, { learners, byItem }]) => ({
    label: MISTAKES[id],
    learners,
    times: byItem.reduce((sum, count) => sum + count),
    exercise: EXERCISES[byItem.indexOf(Math.max(...byItem))].title,
  })).sort((a, b) => b.learners - a.learners || b.times - a.times).slice(0, MOST_SHOWN);
}
