// One round of training: how long it runs, in what batches, and what it proposes for the next.
import { clamp } from "../../../statistics/clamp.ts";
import { mean } from "../../../statistics/moments.ts";
import type { Random } from "../../../statistics/random.ts";
import type { Threads } from "../../../wasm/threads.ts";
import { Descent } from "../../../wasm/tracing/descent.ts";
import { PackedLog } from "../../../wasm/tracing/packed-log.ts";
import { FEWEST_FACTORS, MOST_FACTORS, type Tables } from "../../../wasm/tracing/rows.ts";
import type { Sequences } from "../types.ts";
import type { Monitor } from "../../monitor.ts";
import { likeliestSpreads, priorsOf, SPREADS, type Spreads } from "./priors.ts";
import { centredTables, type Roles, widened } from "./start.ts";

/** Factors are crowded if the items' loadings on them spread this much wider than was first assumed. */
const CROWDED = 1.5;
const SMALLEST_BATCH = 1000;
/** A large log takes larger batches in place of more steps. */
const MOST_STEPS_A_PASS = 600;
/** A limit on epochs is shared among this many rounds. */
const USUAL_ROUNDS = 3;
/** A thread needs this many answers of a batch to repay waking it. */
const SHARD_ANSWERS = 768;
const MOST_SHARDS = 8;
/** Each shard has its own sums for all values. */
const MOST_SUMS = 2 ** 25;
/** The rate falls to 0 over this last share of a round. */
const FALLING = 0.9;
/** The rate of a round that starts from another's parameters. */
const RESUMED = 0.6;

interface Effort {
  readonly steps: number;
  readonly passes: number;
}

/** The least that each kind of round takes. After one last pass, an item with few answers has not settled. */
export const EFFORTS = {
  first: { steps: 400, passes: 2 },
  trial: { steps: 200, passes: 1 },
  last: { steps: 400, passes: 2 },
  refit: { steps: 200, passes: 1 },
} satisfies Record<string, Effort>;

/** What a round is fitted under. */
export interface Plan {
  readonly factors: number;
  readonly spreads: Spreads;
}

export const FIRST_PLAN: Plan = { factors: FEWEST_FACTORS, spreads: SPREADS };

export interface Round {
  readonly tables: Tables;
  readonly plan: Plan;
  /** The plan under which its answers would be likeliest. */
  readonly proposal: Plan;
  /** On the held-out students, or NaN. */
  readonly loss: number;
  /** What it expected of each of their answers. */
  readonly chances: Float32Array;
}

interface Means {
  readonly threads: Threads;
  readonly monitor: Monitor;
  readonly random: Random;
  readonly mostEpochs: number;
}

export class Rounds {
  readonly #packed: PackedLog;
  readonly #centred: (factors: number) => Tables;
  readonly #trends: Roles["trends"];
  readonly #means: Means;
  readonly #steps: number;

  constructor(log: Sequences, roles: Roles, means: Means) {
    this.#packed = new PackedLog(log, roles, means.threads.shared);
    this.#centred = (factors) => centredTables(factors, log.skills, roles);
    this.#trends = roles.trends;
    this.#means = means;
    this.#steps = Math.min(Math.ceil(log.item.length / SMALLEST_BATCH), MOST_STEPS_A_PASS);
  }

  /** How many more the limit on epochs allows. */
  get left(): number {
    const { mostEpochs, monitor } = this.#means;
    return Math.floor((mostEpochs - monitor.epochs) / this.#passes(EFFORTS.last));
  }

  /** Fits `students` under `plan`, going on from the `earlier` tables if there are any. */
  run(
    effort: Effort,
    students: Uint32Array,
    heldOut: Uint32Array,
    plan: Plan,
    earlier?: Tables,
  ): Promise<Round> {
    const { threads, monitor, random } = this.#means;
    const priors = priorsOf(plan.spreads, plan.factors, this.#trends);
    const start = earlier?.factors === plan.factors
      ? earlier
      : widened(this.#centred(plan.factors), earlier, random);
    const [passes, top] = [this.#passes(effort), earlier ? RESUMED : 1];
    const sharing = { shards: this.#shards(start, students), threads };

    return this.#packed.core.scratchAsync(async () => {
      const descent = new Descent(this.#packed, students, start, priors, sharing);
      for (let pass = 0; pass < passes; pass++) {
        const rateAt = (done: number): number =>
          top * Math.min(1, (1 - (pass + done) / passes) / FALLING);
        const loss = await descent.pass(this.#steps, random, rateAt, () => monitor.yieldIfDue());
        await monitor.epoch((pass + 1) / passes, loss);
      }
      const tables = descent.tables();
      const [items, skills] = (["items", "skills"] as const).map((table) =>
        likeliestSpreads(table, tables, descent.information(table), priors[table].precision)
      );
      const proposal = withRoom({ ...plan, spreads: { ...plan.spreads, items, skills } });
      return { tables, plan, proposal, ...await descent.predict(heldOut) };
    });
  }

  #passes({ steps, passes }: Effort): number {
    const wanted = Math.max(passes, Math.ceil(steps / this.#steps));
    return clamp(Math.floor(this.#means.mostEpochs / USUAL_ROUNDS), 1, wanted);
  }

  #shards({ items, skills }: Tables, students: Uint32Array): number {
    const batch = this.#packed.answersOf(students) / this.#steps;
    const most = Math.min(
      batch / SHARD_ANSWERS,
      MOST_SUMS / (items.length + skills.length),
      MOST_SHARDS,
    );
    let shards = 1;
    while (2 * shards <= most) shards *= 2;
    return shards;
  }
}

/** Adds factors, under the first priors, if those that there are have become crowded. */
function withRoom({ factors, spreads }: Plan): Plan {
  const [loadings, first] = [[spreads.items.loadings].flat(), SPREADS.items.loadings as number];
  if (factors === MOST_FACTORS || mean(loadings) < CROWDED * first) return { factors, spreads };
  const items = { ...spreads.items, loadings: [...loadings, first] };
  return { factors: factors + FEWEST_FACTORS, spreads: { ...spreads, items } };
}
