// Fits in rounds. Each runs Adam down to a rate of 0 and proposes priors and factors for the next,
// and held-out students decide whether that was better. A last round takes those students in too.
import { Random } from "../../../statistics/random.ts";
import { Threads } from "../../../wasm/threads.ts";
import { availableThreads } from "../../../wasm/worker.ts";
import { studentsWith } from "../held-out.ts";
import type { Trainer } from "../types.ts";
import { completed, type TracingParameters } from "./parameters.ts";
import { FIRST_PLAN, Rounds } from "./rounds.ts";
import { itemRoles } from "./start.ts";

const MOST_ROUNDS = 8;
/** Without held-out students, as in a very small class. */
const BLIND_ROUNDS = 2;
/** A round that lowers the held-out log loss by less is the last but one. */
const WORTHWHILE = 0.002;

export const trainTracing: Trainer<TracingParameters> = async (
  log,
  isHeldOut,
  options,
  monitor,
) => {
  const threads = new Threads(options.threads ?? await availableThreads(), !options.threads);
  try {
    const roles = itemRoles(log);
    const [random, mostEpochs] = [new Random(options.seed ?? 1), options.epochs ?? Infinity];
    const rounds = new Rounds(log, roles, { threads, monitor, random, mostEpochs });
    const [kept, heldOut] = [studentsWith(isHeldOut, 0), studentsWith(isHeldOut, 1)];

    monitor.begin("learning the items and skills", 0.3);
    let best = await rounds.run(kept, heldOut, FIRST_PLAN);
    let isImproving = true;
    for (let count = 1; isImproving && count < MOST_ROUNDS && rounds.left > 1; count++) {
      monitor.begin("trying other priors on held-out students", 0.4);
      const next = await rounds.run(kept, heldOut, best.proposal, best.tables);
      isImproving = heldOut.length > 0
        ? best.loss - next.loss > WORTHWHILE
        : count + 1 < BLIND_ROUNDS;
      if (!(next.loss > best.loss)) best = next;
    }
    monitor.begin("fitting on all students", 0.7);
    const all = Uint32Array.from(isHeldOut.keys());
    const last = rounds.left > 0
      ? await rounds.run(all, new Uint32Array(), best.plan, best.tables)
      : best;
    return {
      learned: completed(last.tables, roles, log),
      trial: completed(best.tables, roles, log),
      converged: !isImproving,
    };
  } finally {
    threads.close();
  }
};
