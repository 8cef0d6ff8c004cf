// What is assumed before any answer. The centres alone are a sound model of a class at practice.
import { log } from "../../../wasm/exact-math.ts";
import type { Priors } from "../../../wasm/tracing/descent.ts";
import { columnsOf, eachTable, RUNS, type Table } from "../../../wasm/tracing/rows.ts";

/** One number for a whole part, or one for each place in it, of which the last goes on. */
type Values = number | readonly number[];
type ByPart = Readonly<Record<string, Values>>;

/** The standard deviations of the normal priors. A part that is not listed stays at its centre. */
export type Spreads = Readonly<Record<Table, ByPart>>;

const MOTION = 1;
/** Of what a run of wrong answers adds to a skill's difficulty, log gain, log forgetting and log spread. */
const RUN_SPREADS = [0.7, 0.1, 0, 0];

export const SPREADS: Spreads = {
  shared: { difficulty: 2, guess: 1, slip: 1, past: 0.5, loadings: 0.3, growth: 0.005 },
  logMotion: {
    ...{ spread: 0.5, gain: MOTION, noise: MOTION },
    ...{ skillStep: MOTION, skillMinutes: MOTION, skillDays: MOTION, skillBetween: MOTION },
    ...{ step: MOTION, minutes: MOTION, days: MOTION },
    runs: Array.from({ length: RUNS }, (_, run) => run > 0 ? RUN_SPREADS : [0, 0, 0, 0]).flat(),
  },
  contexts: { difficulty: 0.3, logSlope: 0.2, guess: 0.5, slip: 0.5, loadings: 0.1, logGain: 0.5 },
  skills: {
    ...{ logSlope: 0.2, guess: 0.5, slip: 0.5, past: 0.06, loadings: 0.16, growth: 0.005 },
    ...{ skillDifficulty: 1, logGain: 0.6, logForgetting: 0.5, logSpread: 0.3 },
  },
  items: { difficulty: 0.8, logSlope: 0.35, guess: 0.8, slip: 0.8, past: 0.06, loadings: 0.16 },
};

/** Centres that are not 0. Factors start as lasting ability, the day's form, and two between. */
function centres(): Partial<Record<Table, ByPart>> {
  return {
    shared: {
      difficulty: -0.5,
      logSlope: 0.2,
      guess: -2.5,
      slip: -3,
      past: [0.2, 0.1, 0],
      loadings: [0.7, 0.4, 0.4, 0],
    },
    logMotion: {
      // A skill's four factors run from the most lasting to the most fleeting.
      spread: [0.7, 0.35, 0.3, 0.25].map(log),
      gain: log(0.06),
      noise: log(0.01),
      skillStep: [-7, -5, -3, -1],
      skillMinutes: [-7, -5, -3, -1.5],
      skillDays: [-4, -2, -1, -1],
      skillBetween: [-7, -4.5, -2.5, -1],
      step: [-7, -2, -4, -5.5],
      minutes: [-7, -2, -4.5, -6],
      days: [-5, -2, -2.5, -4],
      // The longer a student keeps failing, the less a try is taken to teach.
      runs: Array.from({ length: RUNS }, (_, run) => [0, -0.2 * run, 0, 0]).flat(),
    },
  };
}

/** Adam's rate for a value whose prior has a spread of 1. */
const RATES = { shared: 0.018, logMotion: 0.045, contexts: 0.018, skills: 0.02, items: 0.025 };
/** A little under 1, because a shaken value's neighbours cannot make up for it as they would. */
const SHAKING = 0.75;
/** An item with few answers takes few steps in a pass, so it takes longer ones. */
const HASTE = 200;
/** The first spreads weigh as much as this many settled values. */
const FIRST_WEIGHT = 5;

/** `trends` has the centre of the difficulty for some rows of the items. */
export function priorsOf(
  spreads: Spreads,
  factors: number,
  trends?: ReadonlyMap<number, number>,
): Priors {
  const allCentres = centres();
  return eachTable((table) => {
    const spread = rowOf(spreads[table], table, factors);
    return {
      centre: rowOf(allCentres[table] ?? {}, table, factors),
      precision: spread.map((value) => value > 0 ? 1 / (value * value) : 0),
      // A value that may go further moves faster.
      rate: spread.map((value) => RATES[table] * Math.sqrt(Math.min(value, 1))),
      shaking: table === "items" ? SHAKING : 0,
      haste: table === "items" ? HASTE : 0,
      firstCentres: table === "items" ? trends : undefined,
    };
  });
}

function rowOf(parts: ByPart, table: Table, factors: number): Float32Array {
  return Float32Array.from(columnsOf(table, factors), ({ part, place }) => {
    const values = parts[part] ?? 0;
    return typeof values === "number" ? values : values[Math.min(place, values.length - 1)];
  });
}

/**
 * The spreads under which the answers are likeliest, by MacKay's (1992) rule: Σ value² / Σ γ, where
 * γ = information / (information + precision) is how well the answers settle a value. The first
 * spreads count as a few such values, so that a small table keeps near them.
 */
export function likeliestSpreads(
  table: Table,
  { factors, [table]: values }: { factors: number } & Record<Table, Float32Array>,
  information: Float32Array,
  precision: Float32Array,
): ByPart {
  const width = precision.length;
  const [squares, settled] = [new Float64Array(width), new Float64Array(width)];
  for (let row = 0; row < values.length; row += width) {
    for (let at = 0; at < width; at++) {
      squares[at] += values[row + at] * values[row + at];
      settled[at] += information[row + at] / (information[row + at] + precision[at] || 1);
    }
  }
  const first = rowOf(SPREADS[table], table, factors);
  const spreads: Record<string, number[]> = {};
  columnsOf(table, factors).forEach(({ part }, at) => {
    const variance = (squares[at] + FIRST_WEIGHT * first[at] * first[at]) /
      (settled[at] + FIRST_WEIGHT);
    (spreads[part] ??= []).push(first[at] > 0 ? Math.sqrt(variance) : 0);
  });
  return spreads;
}
