// Maps found from nothing: from the outcomes, from the order of practice, or from both.
import type { Basis, Change } from "../models/map-record.ts";
import { Random } from "../statistics/random.ts";
import { changed, itemsBySkill, oneSkill, renumbered, type SkillMap } from "./changes.ts";
import { confirmedChanges } from "./check.ts";
import {
  FEWEST_STUDENTS,
  FEWEST_UNIT_ANSWERS,
  merges,
  moves,
  splitsByOutcomes,
} from "./proposals.ts";
import type { Search, Steps } from "./search.ts";
import { totalOf } from "./trial.ts";

/** Each may double the skills. */
const MOST_ROUNDS = 10;
const MOST_SWEEPS = 6;
/** A search stops this many maps past its best. */
const PATIENCE = 3;
/** The share of the skills that one step may merge away. */
const MERGED_A_STEP = 0.1;

/** An item with too few answers has no skill in it. */
export interface Candidate extends SkillMap {
  readonly basis: readonly Basis[];
}

type Fitting = "proposing" | "all";

export class Finder {
  readonly #search: Search;
  readonly #seed: number;
  readonly #random: Random;
  readonly #none: SkillMap;
  readonly #tried: SkillMap[] = [];

  /** Every map has `count` skills, if that is given and the answers allow so many. */
  constructor(search: Search, seed: number, readonly count?: number) {
    this.#search = search;
    this.#seed = seed;
    this.#random = new Random(seed);
    this.#none = oneSkill(search.log.answers.items);
  }

  /** Those that are worth a full fit. Without a count, they clearly beat one skill in the quick model. */
  *candidates(): Steps<Candidate[]> {
    const all: Candidate[] = [{ ...yield* this.#fromOutcomes(), basis: ["outcomes"] }];
    const units = yield* this.#fromOrder();
    if (this.count || this.#beatsOneSkill(units)) all.push({ ...units, basis: ["order"] });
    if (!this.count && all.length > 1) {
      const changes = yield* confirmedChanges(this.#search, units, this.#seed, "units");
      const both = renumbered(changed(units, changes));
      if (changes.length > 0) all.push({ ...both, basis: ["order", "outcomes"] });
    }
    return all.filter((map) => this.count ? map.skills === this.count : this.#beatsOneSkill(map));
  }

  /** The chosen map, with what the confirming students' outcomes add. */
  *completed(chosen: Candidate): Steps<Candidate> {
    if (chosen.basis.includes("order")) {
      const moved = chosen.basis.includes("outcomes")
        ? moves(this.#search.residuals.all, chosen)
        : [];
      return { ...changed(chosen, moved), basis: chosen.basis };
    }
    const { answeredBy } = this.#search.residuals.all;
    const needs = chosen.needs.map((own, item) =>
      own.length === 0 && answeredBy[item] >= FEWEST_STUDENTS ? [0] : own
    );
    let map = yield* this.#swept({ ...chosen, needs }, "all");
    if (!this.count) map = yield* this.#swept(this.#merged(map, "all"), "all");
    return { ...renumbered(map), basis: chosen.basis };
  }

  /** The fewest and most skills among the maps tried that `chosen` does not clearly beat. */
  range(chosen: SkillMap = this.#none, ...also: number[]): [number, number] {
    const close = this.#tried.filter((map) =>
      !this.#search.gain(map, chosen, "confirming").isClear
    );
    const counts = [chosen.skills, ...also, ...close.map(({ skills }) => Math.max(1, skills))];
    return [Math.min(...counts), Math.max(...counts)];
  }

  /** Splits skills for as long as that helps, and then merges them likewise. */
  *#fromOutcomes(): Steps<SkillMap> {
    const cells = this.#search.residuals.proposing;
    const { count } = this;
    const needs = Array.from(cells.answeredBy, (some) => some < FEWEST_STUDENTS ? [] : [0]);
    const path = new Path((map) => this.#score(map), { skills: 1, needs });
    let map = path.best;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      if (count ? map.skills >= 1.5 * count : path.sinceBest >= PATIENCE) break;
      const proposed = splitsByOutcomes(cells, map, this.#random);
      const splits = count ? proposed : this.#gaining(map, proposed, "proposing");
      if (splits.length === 0) break;
      map = yield* this.#swept(changed(map, splits), "proposing");
      path.add(map = count ? renumbered(map) : this.#merged(map, "proposing"));
    }
    if (count) return yield* this.#cutDown(map, count, true);
    for (map = path.restart(); map.skills > 2 && path.sinceBest < PATIENCE; path.add(map)) {
      map = yield* this.#cutDown(map, Math.floor((1 - MERGED_A_STEP) * map.skills), true);
    }
    return path.best;
  }

  *#fromOrder(): Steps<SkillMap> {
    const { units, residuals: { all: { answeredBy } } } = this.#search;
    yield;
    const maps = units.map((unitOf) => {
      const sizes = new Uint32Array(unitOf.length);
      unitOf.forEach((unit, item) => sizes[unit] += answeredBy[item]);
      const needs = Array.from(unitOf, (unit) => sizes[unit] < FEWEST_UNIT_ANSWERS ? [] : [unit]);
      return renumbered({ needs });
    });
    const { count } = this;
    if (count) {
      return yield* this.#cutDown(maps.findLast(({ skills }) => skills >= count) ?? maps[0], count);
    }
    const scores = maps.map((map) => this.#score(map));
    return maps[scores.indexOf(Math.max(...scores))];
  }

  /** Merges the most alike skills until `count` are left. */
  *#cutDown(map: SkillMap, count: number, sweeps = false): Steps<SkillMap> {
    while (map.skills > count) {
      const most = Math.min(map.skills - count, Math.ceil(MERGED_A_STEP * map.skills));
      const pairs = merges(this.#search.residuals.proposing, map, -Infinity).slice(0, most);
      map = renumbered(changed(map, pairs));
      if (sweeps) map = yield* this.#swept(map, "proposing");
      yield;
    }
    return map;
  }

  /** Moves each item to the skills that explain it best, until none moves. */
  *#swept(map: SkillMap, students: Fitting): Steps<SkillMap> {
    for (let sweep = 0; sweep < MOST_SWEEPS && map.skills > 1; sweep++) {
      const moved = moves(this.#search.residuals[students], map, 0);
      if (moved.length === 0) break;
      map = changed(map, moved);
      yield;
    }
    return map;
  }

  #merged(map: SkillMap, students: Fitting): SkillMap {
    const pairs = merges(this.#search.residuals[students], map);
    return renumbered(changed(map, this.#gaining(map, pairs, students)));
  }

  #gaining(map: SkillMap, changes: readonly Change[], students: Fitting): Change[] {
    const gainOf = this.#search.trying(map, changes);
    return changes.filter((change) => gainOf(change, students).gain > 0);
  }

  #score(map: SkillMap): number {
    this.#tried.push(map);
    return totalOf(this.#search.gain(this.#none, map, "confirming"));
  }

  #beatsOneSkill(map: SkillMap): boolean {
    return map.skills > 1 && this.#search.gain(this.#none, map, "confirming").isClear;
  }
}

/** The best of the maps that a search has passed through. */
class Path {
  sinceBest = 0;
  #most: number;

  constructor(private readonly score: (map: SkillMap) => number, public best: SkillMap) {
    this.#most = score(best);
  }

  add(map: SkillMap): void {
    const score = this.score(map);
    if (score > this.#most) [this.best, this.#most, this.sinceBest] = [map, score, 0];
    else this.sinceBest++;
  }

  restart(): SkillMap {
    this.sinceBest = 0;
    return this.best;
  }
}

/** For each skill, the items that its other items predict best or, without `byOutcomes`, the most answered. */
export function typicalItems(search: Search, map: SkillMap, byOutcomes: boolean): number[][] {
  const cells = search.residuals.all;
  const worth = !byOutcomes
    ? cells.answeredBy
    : cells.under(map.needs, map.skills, (sums) =>
      map.needs.map((own, item) => {
        if (own.length !== 1) return -Infinity;
        sums.add(item, own, -1);
        const gain = sums.itemGains(item)[own[0]];
        sums.add(item, own);
        return gain;
      }));
  return itemsBySkill(map).map((items) =>
    items.sort((a, b) => worth[b] - worth[a] || 0).slice(0, 3)
  );
}
