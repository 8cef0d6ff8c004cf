// Fits in rounds. Each runs Adam down to a rate of 0 and proposes priors and factors for the next,
// and held-out students decide whether that was better. A last round takes those students in too.
import { Random } from "../../../statistics/random.ts";
import { Threads } from "../../../wasm/threads.ts";
import { availableThreads } from "../../../wasm/worker.ts";
import { firstStudentsWithin } from "../../held-out/folds.ts";
import type { Monitor } from "../../monitor.ts";
import { studentsWith } from "../held-out.ts";
import type { Earlier, Sequences, Trained, Trainer } from "../types.ts";
import { completed, type TracingParameters } from "./parameters.ts";
import { SPREADS } from "./priors.ts";
import { EFFORTS, FIRST_PLAN, type Plan, type Round, Rounds } from "./rounds.ts";
import { carriedOver, type Roles, rolesOf } from "./start.ts";

const MOST_ROUNDS = 8;
/** Without held-out students, as in a very small class. */
const BLIND_ROUNDS = 2;
/** A round that lowers the held-out log loss by less is the last but one. */
const WORTHWHILE = 0.001;
/** So many answers are enough to choose the priors on. The last round takes all. */
const MOST_TRIAL_ANSWERS = 2_000_000;

interface Job {
  readonly log: Sequences;
  readonly roles: Roles;
  readonly rounds: Rounds;
  readonly monitor: Monitor;
  readonly random: Random;
}

export const trainTracing: Trainer<TracingParameters> = async (
  log,
  isHeldOut,
  options,
  monitor,
  earlier,
) => {
  const threads = new Threads(options.threads ?? await availableThreads(), !options.threads);
  try {
    const roles = rolesOf(log, earlier);
    const [random, mostEpochs] = [new Random(options.seed ?? 1), options.epochs ?? Infinity];
    const rounds = new Rounds(log, roles, {
      threads,
      monitor,
      random,
      mostEpochs,
    });
    const job = { log, roles, rounds, monitor, random };
    return await (earlier ? refit(job, earlier) : fitAnew(job, isHeldOut));
  } finally {
    threads.close();
  }
};

async function fitAnew(job: Job, isHeldOut: Uint8Array): Promise<Trained<TracingParameters>> {
  const { log, rounds, monitor, random } = job;
  const heldOut = studentsWith(isHeldOut, 1);
  let kept = studentsWith(isHeldOut, 0);
  if (log.item.length > MOST_TRIAL_ANSWERS) {
    kept = Uint32Array.from(
      firstStudentsWithin(log.first, [...random.shuffle(kept)], MOST_TRIAL_ANSWERS),
    );
  }

  monitor.begin("learning the items and skills", 0.3);
  let best = await rounds.run(EFFORTS.first, kept, heldOut, FIRST_PLAN);
  let [latest, isImproving] = [best, true];
  for (let count = 1; isImproving && count < MOST_ROUNDS && rounds.left > 1; count++) {
    monitor.begin("trying other priors on held-out students", 0.4);
    const next = latest = await rounds.run(
      EFFORTS.trial,
      kept,
      heldOut,
      best.proposal,
      best.tables,
    );
    isImproving = heldOut.length > 0
      ? best.loss - next.loss > WORTHWHILE
      : count + 1 < BLIND_ROUNDS;
    if (!(next.loss > best.loss)) best = next;
  }
  // If the last proposal was an improvement, the next is taken on trust, short of new factors.
  const isTrusted = best === latest && best.proposal.factors === best.plan.factors;
  const plan = isTrusted ? best.proposal : best.plan;
  monitor.begin("fitting on all students", 0.7);
  const last = rounds.left > 0
    ? await rounds.run(EFFORTS.last, everyone(log), new Uint32Array(), plan, best.tables)
    : best;
  const learned = parametersOf(job, last, plan);
  return { learned, heldOutChances: best.chances, converged: !isImproving };
}

/** One round from the earlier parameters, under the earlier priors. It proposes the next refit's. */
async function refit(
  job: Job,
  earlier: Earlier<TracingParameters>,
): Promise<Trained<TracingParameters>> {
  const { log, roles, rounds, monitor } = job;
  const { factors, spreads } = earlier.learned;
  const plan = { factors, spreads: { ...SPREADS, ...spreads } };
  monitor.begin("going on from the earlier model", 0.9);
  const start = carriedOver(earlier, log.skills, roles);
  const round = await rounds.run(EFFORTS.refit, everyone(log), new Uint32Array(), plan, start);
  const learned = parametersOf(job, round, round.proposal);
  return { learned, heldOutChances: [], converged: true };
}

function parametersOf(
  { log, roles }: Job,
  { tables }: Round,
  { spreads }: Plan,
): TracingParameters {
  const { items, skills } = spreads;
  return { ...completed(tables, roles, log), spreads: { items, skills } };
}

function everyone({ first }: Sequences): Uint32Array {
  return Uint32Array.from(first.subarray(1).keys());
}
