// Items that share a passage or the like: those that were given, and runs that the answers show.
import { mean } from "../../../../statistics/moments.ts";
import { withBatchSampler } from "../../../../wasm/batch-sampler.ts";
import { FULL_STEPS } from "../../../../wasm/sampler.ts";
import { type Layout, MOST_BUNDLES } from "../../layout.ts";
import { runName } from "../../runs.ts";
import { isNeed, linksWhere, packItems, unpackItems } from "../links.ts";
import { spreadOf } from "../population.ts";
import type { Cohort } from "./cohort.ts";
import { thinned } from "./sample.ts";
import type { Context, Draft, Fitted } from "./train.ts";

/** In logits. */
const STARTING_SPREAD = 1.5;
/** Two sets of questions are the same if they share this much of their union. */
const SAME_SET = 0.55;
/** Runs could be the test's topics if one is this long, or those of the shorter length make most of it. */
const TOPIC_LENGTH = { alone: 5, together: 3 };
const RELIABILITY_ANSWERS = 50_000;

/** For each item in a bundle, the bundle's id. */
export type BundleIds = readonly (string | undefined)[];
/** Each question is its first step, by the cohort's numbers. */
export type Runs = readonly (readonly number[])[];

/** A test's layout, in a cohort's numbers for its steps. */
export class Questions {
  readonly orders: Runs;
  readonly givenBundles?: BundleIds;
  readonly #ids: readonly string[];
  /** For each step, its question's position in the layout. */
  readonly #question: Uint32Array;

  constructor(
    { itemIds, bundles, orders }: Layout,
    { responses: { leadStep }, itemOrder }: Cohort,
  ) {
    let count = 0;
    const given = leadStep?.map((lead, step) => (lead === step ? count++ : count - 1));
    const question = this.#question = itemOrder.map((step) => given?.[step] ?? step);
    const firstStep = new Uint32Array(itemIds.length);
    for (let step = question.length; step-- > 0;) firstStep[question[step]] = step;
    this.#ids = itemIds;
    this.orders = orders.map((order) => order.map((own) => firstStep[own]));
    this.givenBundles = bundles && Array.from(question, (own) => bundles[own]);
  }

  idsOf(runs: Runs): string[][] {
    return runs.map((run) => run.map((step) => this.#ids[this.#question[step]]));
  }

  /** Those that could be bundles beside the given ones, the longest first if there are too many. */
  unbundled(runs: Runs): Runs {
    const free = runs.filter((run) => run.every((step) => this.givenBundles?.[step] === undefined));
    const room = MOST_BUNDLES - new Set(this.givenBundles).size;
    return free.length <= room
      ? free
      : free.toSorted((a, b) => b.length - a.length).slice(0, Math.max(0, room));
  }

  /** The given bundles, and one for each run. */
  bundlesWith(runs: Runs): BundleIds | undefined {
    if (runs.length === 0) return this.givenBundles;
    const names = new Map<number, string>();
    this.idsOf(runs).forEach((ids, at) => {
      for (const step of runs[at]) names.set(this.#question[step], runName(ids));
    });
    return Array.from(this.#question, (own, step) => names.get(own) ?? this.givenBundles?.[step]);
  }

  /** Those that are too short and too few to be the test's topics. */
  minor(runs: Runs): Runs {
    const short = runs.filter((run) => run.length < TOPIC_LENGTH.alone);
    const inLonger = short.filter((run) => run.length >= TOPIC_LENGTH.together).flat();
    return inLonger.length > this.#ids.length / 2 ? [] : short;
  }

  /** For each run, whether it is much the same as the questions that need one of the skills. */
  matchSkills(runs: Runs, { items, population }: Fitted, strongestOnly: boolean): boolean[] {
    const sets = Array.from(population.mean, () => new Set<number>());
    const all = unpackItems(items);
    for (const step of this.orders[0]) {
      const links = linksWhere(all[step].links, strongestOnly ? () => false : isNeed);
      for (const { skill } of links) sets[skill].add(step);
    }
    return runs.map((run) =>
      sets.some((set) => {
        const shared = run.filter((step) => set.has(step)).length;
        return shared >= SAME_SET * (run.length + set.size - shared);
      })
    );
  }
}

/** Puts a start's items into these bundles, and no others. */
export function withBundles(start: Draft, ids: BundleIds | undefined): Draft {
  if (!ids && !start.items.bundles) return start;
  const items = unpackItems(start.items).map((item, at) => {
    const id = ids?.[at];
    return { ...item, bundle: id === undefined ? undefined : { id, spread: STARTING_SPREAD } };
  });
  return { ...start, items: packItems(items) };
}

/** The share of the variance in the first skill that the students' estimates capture. */
export async function reliabilityOf(
  { items, population }: Fitted,
  { records, group, everyone }: Cohort,
  { threads }: Context,
): Promise<number> {
  const moments = await withBatchSampler(
    { records, items, population, group, steps: FULL_STEPS, threads },
    (sampler) => sampler.moments(thinned(records, everyone, RELIABILITY_ANSWERS)),
  );
  const spread = spreadOf(population, 0);
  return 1 - mean(moments.filter((_, at) => at % 4 === 1)) / (spread * spread);
}
