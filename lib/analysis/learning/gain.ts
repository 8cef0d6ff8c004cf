// How much practice raises the share right, from the answers alone: the least-squares fit of
//
//     correct = student's own + item's own + b · log(try)
//
// Students' own terms keep the weak, who practise longest, from passing for a decline, and items'
// keep harder items later on from doing so. Where items come in one fixed order, nothing is left to
// find b from, and no model can tell learning from easier items. Stopping after a run of right
// answers can only make b larger.
import { Design, practiceOrders, type Runs } from "../../models/learning/practice-order.ts";
import { creditAt, sequencesOf } from "../../models/learning/sequences.ts";
import type { Sequences } from "../../models/learning/types.ts";
import type { Interval, LearningModel } from "../../models/model.ts";
import { grouped } from "../../statistics/grouped.ts";
import { Z_90 } from "../../statistics/intervals.ts";
import { dot, mean, sum } from "../../statistics/moments.ts";
import { memoised } from "../../models/memoised.ts";
import { shareAmong, type TracedLog } from "./traced-log.ts";

/** The rise in the share right from the first try to try number `tries`. */
export interface Gain extends Interval {
  readonly tries: number;
}

/** The rise in the share right from the first time that the class was asked some items to the last. */
export interface Retest extends Interval {
  readonly items: number;
}

export interface GainEvidence {
  /** Whether a gain can be told from the items' difficulties. If not, no output gives the model's. */
  readonly isSeparable: boolean;
  /** Where there are also enough students and tries for an interval. */
  readonly gain?: Gain;
  /** Where it is not separable, but a few items were asked again. */
  readonly retest?: Retest;
}

const MOST_TRIES = 20;
const FEWEST_TRIES = 4;
/** The standard error treats each student as one observation, and is too small with fewer. */
const FEWEST_STUDENTS = 20;
const FEWEST_RETESTED = 10;
/** An item that fewer of its students met again was probably repeated for those who got it wrong. */
const LEAST_REPEATED = 0.7;
const CLEAR_Z = 3;

/** For each skill. */
export const gainEvidence: (model: LearningModel) => readonly GainEvidence[] = /* @__PURE__ */
  memoised((model) => {
    const log = sequencesOf(model);
    return practiceOrders(log).map((order) => {
      const { isSeparable, starts, answers } = order;
      const runs = starts.slice(1).map((end, run) => answers.subarray(starts[run], end));
      const gain = isSeparable && regression(log, order, runs);
      const retest = !isSeparable && retestIn(log, runs);
      return { isSeparable, ...gain && { gain }, ...retest && { retest } };
    });
  });

/** Each run is one student's answers in the skill, as positions in the log. */
function regression(log: Sequences, order: Runs, runs: readonly Uint32Array[]): Gain | undefined {
  const usual = Uint32Array.from(runs, ({ length }) => length).sort()[runs.length >> 1];
  const tries = Math.min(usual, MOST_TRIES);
  const design = new Design(order, MOST_TRIES);
  if (tries < FEWEST_TRIES || design.students < FEWEST_STUDENTS) return undefined;

  const x = design.residuals((done) => Math.log(1 + done));
  const y = design.residuals((_, at) => creditAt(log, at));
  const left = dot(x, x);
  const slope = dot(x, y) / left;
  const scores = design.starts.slice(1).map((end, run) => {
    const [ownX, ownY] = [x, y].map((values) => values.subarray(design.starts[run], end));
    return dot(ownX, ownY) - slope * dot(ownX, ownX);
  });
  const error = Math.sqrt(dot(scores, scores) * x.length / (x.length - design.items)) / left;
  const [estimate, reach] = [slope * Math.log(tries), Z_90 * error * Math.log(tries)];
  if (!Number.isFinite(reach)) return undefined;
  return { estimate, low: estimate - reach, high: estimate + reach, tries };
}

function retestIn(log: Sequences, runs: readonly Uint32Array[]): Retest | undefined {
  const meetings = runs.flatMap((run, who) =>
    [...grouped(run, (at) => log.item[at])].map(([item, own]) => ({
      ...{ who, item, isRepeated: own.at(-1)! - own[0] >= own.length },
      rise: creditAt(log, own.at(-1)!) - creditAt(log, own[0]),
    }))
  );
  const items = [...grouped(meetings, ({ item }) => item).values()]
    .map((all) => ({ all, again: all.filter(({ isRepeated }) => isRepeated) }))
    .filter(({ all, again }) => again.length >= LEAST_REPEATED * all.length);
  const rises = [...grouped(items.flatMap(({ again }) => again), ({ who }) => who).values()]
    .map((own) => mean(own.map(({ rise }) => rise)));
  if (rises.length < FEWEST_RETESTED) return undefined;
  const estimate = mean(rises);
  const variance = sum(rises.map((rise) => (rise - estimate) ** 2)) / (rises.length - 1);
  const reach = Z_90 * Math.sqrt(variance / rises.length);
  return { estimate, low: estimate - reach, high: estimate + reach, items: items.length };
}

/** A change in a share, as percentage points with their sign. */
export function points(share: number, digits = 0): string {
  const size = (100 * Math.abs(share)).toFixed(digits);
  return Number(size) === 0 ? "0" : `${share < 0 ? "−" : "+"}${size}`;
}

export function retestInWords(retest?: Retest): string {
  if (!retest) return "";
  return `${points(retest.estimate)} (${points(retest.low)} to ${points(retest.high)})`;
}

/** Whether those who stop after a try did clearly better in it than those who go on. */
export function stopsOnSuccess(traced: TracedLog, skill: number): boolean {
  let [excess, variance] = [0, 0];
  for (let tries = 1; tries <= MOST_TRIES; tries++) {
    const going = traced.runs[skill].filter(({ answers }) => answers.length >= tries);
    const lasts = going.flatMap(({ answers }) =>
      answers.length === tries ? answers[tries - 1] : []
    );
    if (lasts.length === 0) continue;
    const share = shareAmong(traced, going.map(({ answers }) => answers[tries - 1]));
    excess += lasts.length * (shareAmong(traced, lasts) - share);
    variance += lasts.length * (1 - lasts.length / going.length) * share * (1 - share);
  }
  return excess > CLEAR_Z * Math.sqrt(variance);
}
