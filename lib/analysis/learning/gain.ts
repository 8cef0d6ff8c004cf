// How much practice raises the share right, from the answers alone: the least-squares fit of
//
//     correct = student's own + item's own + b · log(try)
//
// Students' own terms keep the weak, who practise longest, from passing for a decline, and items'
// keep harder items later on from doing so. Where items come in one fixed order, nothing is left to
// find b from, and no model can tell learning from easier items. Stopping after a run of right
// answers can only make b larger.
import { creditAt, sequencesOf } from "../../models/learning/sequences.ts";
import type { Sequences } from "../../models/learning/types.ts";
import type { Interval, LearningModel } from "../../models/model.ts";
import { grouped } from "../../statistics/grouped.ts";
import { Z_90 } from "../../statistics/intervals.ts";
import { mean, sum } from "../../statistics/moments.ts";
import { memoised } from "../../models/memoised.ts";
import { SAMPLE_LIMITS, sampleStudents } from "../diagnostics/scoresheet.ts";
import { DAY } from "./dates.ts";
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
/**
 * The share of the variation in the number of the try that must be left once items and students are allowed for.
 * With less, it comes from the few who skipped items, and they are unlike the rest.
 */
const LEAST_LEFT = 0.25;
/** An item that fewer of its students met again was probably repeated for those who got it wrong. */
const LEAST_REPEATED = 0.7;
const SWEEPS = 20;
const CLEAR_Z = 3;

/** For each skill. It rests on one sample of the students, so that every output agrees. */
export const gainEvidence: (model: LearningModel) => readonly GainEvidence[] = /* @__PURE__ */
  memoised((model) => {
    const log = sequencesOf(model);
    const runs = model.skills.map((): number[][] => []);
    for (const who of sampleStudents(model, SAMPLE_LIMITS)) {
      const met = new Set<number>();
      for (let at = log.first[who]; at < log.first[who + 1]; at++) {
        for (const skill of log.skillSets[log.skillSet[at]]) {
          if (!met.has(skill)) runs[skill].push([]);
          met.add(skill);
          runs[skill].at(-1)!.push(at);
        }
      }
    }
    return runs.map((own) => {
      const evidence = regression(log, own);
      const retest = evidence.isSeparable ? undefined : retestIn(log, own);
      return { ...evidence, ...retest && { retest } };
    });
  });

/** Each run is one student's answers in the skill, as positions in the log. */
function regression(log: Sequences, runs: readonly number[][]): GainEvidence {
  const rows = runs.filter(({ length }) => length > 1);
  if (!isOrderVaried(log, rows)) return { isSeparable: false };
  const usual = Uint32Array.from(runs, ({ length }) => length).sort()[runs.length >> 1];
  const tries = Math.min(usual, MOST_TRIES);
  if (tries < FEWEST_TRIES || rows.length < FEWEST_STUDENTS) return { isSeparable: true };

  const early = rows.map((run) => run.slice(0, MOST_TRIES));
  const { values: x, left, student, items } = residuals(log, early, (done) => Math.log(1 + done));
  const y = residuals(log, early, (_, at) => creditAt(log, at)).values;
  const slope = x.reduce((total, value, at) => total + value * y[at], 0) / left;
  const scores = new Float64Array(rows.length);
  x.forEach((value, at) => scores[student[at]] += value * (y[at] - slope * value));
  const error = Math.sqrt(squares(scores) * x.length / (x.length - items)) / left;
  const [estimate, reach] = [slope * Math.log(tries), Z_90 * error * Math.log(tries)];
  if (!Number.isFinite(reach)) return { isSeparable: true };
  const gain = { estimate, low: estimate - reach, high: estimate + reach, tries };
  return { isSeparable: true, gain };
}

/** Where practice takes days, the days must vary too: absences and a shuffle within a quiz vary only the tries. */
function isOrderVaried(log: Sequences, runs: readonly number[][]): boolean {
  const { time } = log;
  const varies = (valueOf: (done: number, at: number) => number): boolean => {
    const { before, left } = residuals(log, runs, valueOf);
    return left > LEAST_LEFT * before;
  };
  const overDays = runs.filter((run) => time && time[run.at(-1)!] - time[run[0]] >= DAY);
  return varies((done) => done) &&
    (overDays.length <= runs.length / 2 || varies((_, at) => time![at]));
}

/** A value for each answer, less its student's and item's terms, with its sum of squares before the items'. */
function residuals(
  log: Sequences,
  runs: readonly number[][],
  valueOf: (done: number, at: number) => number,
) {
  const length = sum(runs.map((run) => run.length));
  const values = new Float64Array(length);
  const [student, item] = [0, 1].map(() => new Uint32Array(length));
  const numbers = new Map<number, number>();
  let row = 0;
  runs.forEach((run, who) =>
    run.forEach((at, done) => {
      if (!numbers.has(log.item[at])) numbers.set(log.item[at], numbers.size);
      student[row] = who;
      item[row] = numbers.get(log.item[at])!;
      values[row++] = valueOf(done, at);
    })
  );
  centre(values, student, runs.length);
  const before = squares(values);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    centre(values, item, numbers.size);
    centre(values, student, runs.length);
  }
  return { values, before, left: squares(values), student, items: numbers.size };
}

function squares(values: Float64Array): number {
  return values.reduce((total, value) => total + value * value, 0);
}

/** Takes each group's mean from its values. */
function centre(values: Float64Array, group: Uint32Array, groups: number): void {
  const [totals, counts] = [new Float64Array(groups), new Uint32Array(groups)];
  for (let at = 0; at < values.length; at++) {
    totals[group[at]] += values[at];
    counts[group[at]]++;
  }
  for (let at = 0; at < values.length; at++) values[at] -= totals[group[at]] / counts[group[at]];
}

function retestIn(log: Sequences, runs: readonly number[][]): Retest | undefined {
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
