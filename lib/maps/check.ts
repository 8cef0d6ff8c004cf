// The changes to a map that one set of students proposes and another confirms.
import type { Change, TestedChange } from "../models/map-record.ts";
import { Random } from "../statistics/random.ts";
import { changed, itemsBySkill, type SkillMap } from "./changes.ts";
import { merges, moves, splitsByOrder, splitsByOutcomes } from "./proposals.ts";
import type { Search, Steps } from "./search.ts";
import { isWorthwhile } from "./trial.ts";

/** A later round finds what the first one's faults hid, such as a third skill in a merged one. */
const MOST_ROUNDS = 3;

/**
 * In the order in which they apply. A map of `units` is nobody's work and has the order in it already,
 * so any change that gains on both sets of students will do.
 */
export function* confirmedChanges(
  search: Search,
  given: SkillMap,
  seed: number,
  kind: "given" | "units" = "given",
): Steps<TestedChange[]> {
  const cells = search.residuals.proposing;
  const random = new Random(seed);
  const all: TestedChange[] = [];
  let map = given;
  function* take(proposed: readonly Change[]): Steps<void> {
    const tested = confirmed(search, map, proposed, kind === "given");
    const kept = tested[0]?.kind === "split"
      ? betterThanRandom(search, map, tested, random)
      : tested;
    if (kept.length > 0) map = changed(map, kept);
    all.push(...kept);
    yield;
  }
  for (let round = 0, before = -1; round < MOST_ROUNDS && all.length > before; round++) {
    const touched = new Set(all.slice(before).flatMap(({ from, to }) => [...from, ...to]));
    const isOpen = (skill: number): boolean => round === 0 || touched.has(skill);
    before = all.length;
    // Merges come first, or the items of a split skill would move over one by one.
    yield* take(merges(cells, map));
    yield* take(moves(cells, map));
    yield* take(splitsByOutcomes(cells, map, random, isOpen));
  }
  if (kind === "units") return all;
  for (const units of [search.units[2], search.units[0]]) {
    yield* take(splitsByOrder(search.residuals.all, map, units));
  }
  return all;
}

/** The changes to single items alone, which leave the skills as they are. */
export function confirmedMoves(search: Search, map: SkillMap): TestedChange[] {
  return confirmed(search, map, moves(search.residuals.proposing, map), true);
}

/**
 * A change must gain on the confirming students, and clearly on all. A split by outcomes was picked
 * among so many that its gain on those who proposed it means nothing, so theirs alone must be clear.
 */
function confirmed(
  search: Search,
  map: SkillMap,
  proposed: readonly Change[],
  mustBeClear: boolean,
): TestedChange[] {
  const gainOf = search.trying(map, proposed);
  return proposed.flatMap((change) => {
    const evidence = gainOf(change, "confirming");
    if (evidence.gain <= 0) return [];
    const isFitted = change.kind === "split" && change.basis === "outcomes";
    const all = isFitted ? evidence : gainOf(change, "all");
    return (mustBeClear ? isWorthwhile(all) : all.gain > 0) ? { ...change, evidence } : [];
  });
}

/**
 * The quick model gives every skill one rate of learning, so any split helps a skill that is far
 * slower. A split must also clearly beat one of the same sizes that deals the items at random.
 */
function betterThanRandom(
  search: Search,
  map: SkillMap,
  splits: readonly TestedChange[],
  random: Random,
): TestedChange[] {
  const members = itemsBySkill(map);
  const dealt = splits.map((split) => ({
    ...split,
    items: random.shuffle([...members[split.from[0]]]).slice(0, split.items.length),
  }));
  const [real, other] = [changed(map, splits), changed(map, dealt)];
  return splits.filter(({ from, basis }) =>
    search.gain(other, real, basis === "order" ? "all" : "confirming", members[from[0]]).isClear
  );
}
