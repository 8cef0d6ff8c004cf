// How a test was laid out: which items share a passage, and which stood next to which.
import type { Attempts } from "../../attempts/types.ts";
import { InputError } from "../../text/errors.ts";
import { listed } from "../../text/wording.ts";

/** Every student has an effect for each, whether or not they met it. */
export const MOST_BUNDLES = 500;

export interface Layout {
  readonly itemIds: readonly string[];
  /** For each item in a known bundle, the bundle's id. */
  readonly bundles?: readonly (string | undefined)[];
  /** Whether those are all that there are, as when the user gave them. */
  readonly hasAllBundles: boolean;
  /** The orders in which the items may have been set: the file's, and that of their ids. */
  readonly orders: readonly (readonly number[])[];
}

/** `given` maps items to bundles, in place of any that the file names. `earlier` is an anchor's. */
export function layoutOf(
  attempts: Attempts,
  given?: Readonly<Record<string, string>>,
  earlier?: ReadonlyMap<string, string>,
): Layout {
  const { itemIds } = attempts;
  const named = given
    ? itemIds.map((id) => Object.hasOwn(given, id) ? given[id] : "")
    : attempts.bundles;
  if (given && !itemIds.some((id) => Object.hasOwn(given, id))) {
    throw new InputError(
      `The bundles name none of the items. They have ${
        listed(Object.keys(given))
      }; the answers have ${listed(itemIds)}.`,
    );
  }
  const sizes = new Map<string | undefined, number>();
  for (const id of named ?? []) sizes.set(id, (sizes.get(id) ?? 0) + 1);
  // The effect of a bundle of one is part of that item's own noise, and that of all is the skill.
  const isBundle = (id?: string): boolean =>
    !!id && sizes.get(id)! > 1 && sizes.get(id)! < itemIds.length;
  const bundles = named?.map((id) => isBundle(id) ? id : undefined) ??
    itemIds.map((id) => earlier?.get(id));
  const count = new Set(bundles.filter(Boolean)).size;
  if (count > MOST_BUNDLES) {
    throw new InputError(`There are ${count} bundles, and the limit is ${MOST_BUNDLES}.`);
  }
  return {
    itemIds,
    ...count > 0 && { bundles },
    hasAllBundles: !!named,
    orders: itemOrders(attempts),
  };
}

function itemOrders(attempts: Attempts): number[][] {
  const [byRows, byIds] = [fileOrder(attempts), idOrder(attempts.itemIds)];
  if (!byRows || byRows.every((item, at) => item === byIds[at])) return [byIds];
  return [byRows, byIds];
}

/** Rows that are enough to show the order. */
const ENOUGH_ROWS = 50_000;
/** The share of a student's successive rows that must keep to an order. In shuffled rows half do. */
const KEEPING_SHARE = 0.75;

/**
 * The items' own order, unless some student's rows go against it, as when the first student of a
 * long file missed an item. Then each item goes after the one that it first followed. Shuffled
 * rows have no order.
 */
function fileOrder({ itemIds, student, item }: Attempts): number[] | undefined {
  const rows = Math.min(item.length, ENOUGH_ROWS);
  const follows = (at: number): boolean => at > 0 && student[at] === student[at - 1];
  let [isInOrder, followers] = [true, 0];
  for (let at = 1; at < rows; at++) {
    if (!follows(at)) continue;
    followers++;
    isInOrder &&= item[at] >= item[at - 1];
  }
  if (isInOrder) return [...itemIds.keys()];
  // A linked list, whose head is numbered after the items.
  const head = itemIds.length;
  const next = new Map([[head, -1]]);
  const insert = (own: number, after: number): void => {
    if (!next.has(own)) next.set(own, next.get(after)!).set(after, own);
  };
  for (let at = 0; at < rows; at++) insert(item[at], follows(at) ? item[at - 1] : head);
  const order = [];
  for (let at = next.get(head)!; at >= 0; at = next.get(at)!) order.push(at);
  const placeOf = new Map(order.map((own, place) => [own, place]));
  const kept = item.subarray(0, rows).filter((own, at) =>
    follows(at) && placeOf.get(own)! >= placeOf.get(item[at - 1])!
  );
  if (followers < rows / 2 || kept.length < KEEPING_SHARE * followers) return undefined;
  return [...order, ...[...itemIds.keys()].filter((own) => !next.has(own))];
}

/** Q2 comes before Q10. No locale is asked, since runtimes differ in theirs. */
function idOrder(itemIds: readonly string[]): number[] {
  const keys = itemIds.map((id) => id.replace(/\d+/g, (digits) => digits.padStart(20, "0")));
  return [...itemIds.keys()].sort((a, b) => keys[a] < keys[b] ? -1 : Number(keys[a] > keys[b]));
}
