import type { Responses } from "../types.ts";

/** Students who are joined, directly or through others, by the items that they answered. */
export interface LinkedSet {
  /** Positions in `studentIds`. */
  readonly students: number[];
  /** One of its items, to know it by. */
  readonly item: number;
  readonly answers: number;
  readonly right: number;
}

/**
 * The sets that share no items, largest first, or none if all students are joined. The `anchored`
 * items count as joined, since their scale is known already.
 */
export function unlinkedSets(responses: Responses, anchored: readonly number[] = []): LinkedSet[] {
  const { studentIds, itemIds, student, item, correct, weight } = responses;
  // Union and find, over the items.
  const parent = Uint32Array.from(itemIds.keys());
  const rootOf = (node: number): number => {
    while (parent[node] !== node) node = parent[node] = parent[parent[node]];
    return node;
  };
  let roots = itemIds.length;
  const join = (one: number, other: number): void => {
    const [from, to] = [rootOf(one), rootOf(other)];
    if (from !== to) roots--;
    parent[from] = to;
  };
  for (const other of anchored) join(other, anchored[0]);
  const firstItem = new Int32Array(studentIds.length).fill(-1);
  const [answers, right] = [new Uint32Array(studentIds.length), new Uint32Array(studentIds.length)];
  for (let at = 0; at < item.length; at++) {
    if (roots === 1) return [];
    if (weight?.[at] === 0) continue;
    const who = student[at];
    if (firstItem[who] < 0) firstItem[who] = item[at];
    else join(item[at], firstItem[who]);
    answers[who]++;
    right[who] += correct[at];
  }
  const sets = new Map<
    number,
    { students: number[]; item: number; answers: number; right: number }
  >();
  firstItem.forEach((first, who) => {
    if (first < 0) return;
    const set = sets.get(rootOf(first)) ?? { students: [], item: first, answers: 0, right: 0 };
    sets.set(rootOf(first), set);
    set.students.push(who);
    set.answers += answers[who];
    set.right += right[who];
  });
  if (sets.size === 1) return [];
  return [...sets.values()].sort((a, b) => b.students.length - a.students.length);
}

/** For each item, a number that it shares with all items of its linked set, or −1 if nobody answered it. */
export function itemSets(responses: Responses): Int32Array {
  const setOf = new Int32Array(responses.studentIds.length);
  unlinkedSets(responses).forEach(({ students }, set) =>
    students.forEach((who) => setOf[who] = set)
  );
  const sets = new Int32Array(responses.itemIds.length).fill(-1);
  responses.item.forEach((item, at) => sets[item] = setOf[responses.student[at]]);
  return sets;
}
