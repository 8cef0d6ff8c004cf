// What every search for a better map shares: the sample's answers, and the quick model's verdicts.
import type { Attempts } from "../attempts/types.ts";
import { groupBy } from "../attempts/views/records.ts";
import type { Change, LossGain } from "../models/map-record.ts";
import { QuickModel } from "../wasm/maps/quick-model.ts";
import { ItemResiduals } from "../wasm/maps/residuals.ts";
import { SearchLog } from "../wasm/maps/search-log.ts";
import { joinUnits } from "../wasm/maps/units.ts";
import { changed, itemsBySkill, type SkillMap } from "./changes.ts";
import { answersOf, type Sample } from "./sample.ts";
import { inLots, lossGain } from "./trial.ts";

export type Students = "proposing" | "confirming" | "all";

/** A search that gives way after each step, so that it can show progress and be stopped. */
export type Steps<Result> = Generator<void, Result>;

/** Each gives units a third or a quarter as many as the one before. */
const RESOLUTIONS = [32, 12, 4, 1];

export class Search {
  readonly log: SearchLog;
  readonly residuals: Record<"proposing" | "all", ItemResiduals>;
  readonly #quick: QuickModel;
  readonly #byItem: ReturnType<typeof groupBy>;
  readonly #losses = new WeakMap<SkillMap, Float32Array>();
  #units?: Uint32Array[];

  /** `responses` must be in order of student, and then of time. */
  constructor(responses: Attempts, readonly sample: Sample) {
    const log = this.log = new SearchLog(answersOf(responses, sample));
    this.#quick = new QuickModel(log);
    this.#byItem = groupBy(log.answers.item, log.answers.items);
    this.residuals = {
      proposing: new ItemResiduals(log, sample.proposing),
      all: new ItemResiduals(log, sample.students.length),
    };
  }

  /** Each item's unit of practice, at several sizes from the smallest. No outcome has a say in them. */
  get units(): readonly Uint32Array[] {
    let units: Uint32Array | undefined;
    return this.#units ??= RESOLUTIONS.map((size) => units = joinUnits(this.log, size, units));
  }

  /** What `after` gains over `before`, on the answers of some students to `items` or to all. */
  gain(before: SkillMap, after: SkillMap, students: Students, items?: Iterable<number>): LossGain {
    const { student, first } = this.log.answers;
    const { starts, positions } = this.#byItem;
    const border = first[this.sample.proposing];
    const [from, to] = [
      students === "confirming" ? border : 0,
      students === "proposing" ? border : Infinity,
    ];
    const chosen = [];
    for (const item of items ?? before.needs.keys()) {
      for (let at = starts[item]; at < starts[item + 1]; at++) {
        if (positions[at] >= from && positions[at] < to) chosen.push(positions[at]);
      }
    }
    return lossGain(
      inLots(student, this.#lossesOf(before), chosen),
      inLots(student, this.#lossesOf(after), chosen),
    );
  }

  /**
   * Makes all the changes at once, which takes one pass. Each is then tried on the answers that it
   * bears on: those to its items or, for a split or a merge, to all the items of its skills.
   */
  trying(map: SkillMap, changes: readonly Change[]): (one: Change, students: Students) => LossGain {
    const [after, members] = [changed(map, changes), itemsBySkill(map)];
    return ({ kind, from, to, items }, students) => {
      const isWhole = kind === "merge" || kind === "split";
      const scope = isWhole ? new Set([...from, ...to].flatMap((k) => members[k] ?? [])) : items;
      return this.gain(map, after, students, scope);
    };
  }

  #lossesOf(map: SkillMap): Float32Array {
    if (!this.#losses.has(map)) this.#losses.set(map, this.#quick.losses(map.needs, map.skills));
    return this.#losses.get(map)!;
  }
}

/** Runs all the steps without giving way. */
export function finished<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}
