// Where a class meets a skill's items in one order, its gain would be the prior's guess at why later
// answers go better or worse. So the gain is pinned at 0, and the items take the whole trend.
import { clamp } from "../../../statistics/clamp.ts";
import { grouped } from "../../../statistics/grouped.ts";
import { dot, mean } from "../../../statistics/moments.ts";
import { logit } from "../../../wasm/exact-math.ts";
import { practiceOrders, type Runs } from "../practice-order.ts";
import { creditAt } from "../sequences.ts";
import type { Sequences } from "../types.ts";

/** Items that students do not share have no difficulty of their own, so they can take no trend. */
const FEWEST_ANSWERS_AN_ITEM = 2;
/** A straight line may leave the range of shares. */
const LEAST_SHARE = 0.05;

export interface PinnedItem {
  /**
   * The difficulty that the trend gives an item in its place, which is the centre of its prior.
   * About 0, a small class's items would take only part of the trend, and its levels the rest.
   */
  readonly trend: number;
  /** Unless someone met it again, what meeting it teaches is a guess too. */
  readonly isRepeated: boolean;
}

export function pinnedGains(
  log: Sequences,
): { skills: Uint32Array; items: ReadonlyMap<number, PinnedItem> } {
  const pinned = practiceOrders(log).flatMap((order, skill) => {
    if (order.isSeparable) return [];
    const tries = triesIn(log, order);
    const items = grouped(tries, ({ item }) => item);
    const isShared = tries.length > 0 && tries.length >= FEWEST_ANSWERS_AN_ITEM * items.size;
    return isShared ? { skill, items: withTrend(tries, items) } : [];
  });
  return {
    skills: Uint32Array.from(pinned, ({ skill }) => skill),
    items: new Map(pinned.flatMap(({ items }) => items)),
  };
}

interface Try {
  readonly run: number;
  readonly done: number;
  readonly item: number;
  readonly credit: number;
}

/** Those of the students who made several. */
function triesIn(log: Sequences, { starts, answers }: Runs): Try[] {
  return starts.slice(1).flatMap((end, run) =>
    end - starts[run] < 2 ? [] : Array.from(
      answers.subarray(starts[run], end),
      (at, done) => ({ run, done, item: log.item[at], credit: creditAt(log, at) }),
    )
  );
}

/** The trend is the least-squares line of the share right on the item's mean place among the tries. */
function withTrend(tries: readonly Try[], items: Map<number, Try[]>): [number, PinnedItem][] {
  const middle = mean(tries.map(({ done }) => done));
  const places = new Map<number, number>();
  for (const [item, own] of items) places.set(item, mean(own.map(({ done }) => done)) - middle);
  const [x, y] = [tries.map(({ item }) => places.get(item)!), tries.map(({ credit }) => credit)];
  const [share, slope] = [mean(y), dot(x, y) / (dot(x, x) || 1)];
  const easeAt = (place: number): number =>
    logit(clamp(share + slope * place, LEAST_SHARE, 1 - LEAST_SHARE));
  return [...items].map(([item, own]) => [item, {
    trend: easeAt(0) - easeAt(places.get(item)!),
    isRepeated: own.some(({ run }, at) => run === own[at - 1]?.run),
  }]);
}
