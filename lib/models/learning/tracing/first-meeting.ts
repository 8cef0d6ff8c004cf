// Sums of the tables' rows, as the filter takes them for a first meeting with an item.
import { exp, sigmoid } from "../../../wasm/exact-math.ts";
import { offsetsOf, SKILL_FACTORS, type Tables, widthOf } from "../../../wasm/tracing/rows.ts";
import type { ItemShape } from "../types.ts";

/** As in assembly/tracing/filter.ts. */
const [LEAST_LUCK, LUCK_RANGE] = [1e-4, 0.49];

export interface FirstMeeting {
  shape(itemRow: number, skills: readonly number[]): ItemShape & { difficulty: number };
  /** The variance of θ that is drawn anew for every answer: Σ loading² · (1 − kept²) over a step. */
  fleeting(itemRow: number, skill: number): { shared: number; own: number };
}

export function firstMeeting({ factors, ...tables }: Tables): FirstMeeting {
  const [wide, narrow] = [widthOf("skills", factors), widthOf("items", factors)];
  const [row, motion] = [offsetsOf("skills", factors), offsetsOf("logMotion", factors)];
  const ofSkills = (at: number, skills: readonly number[]): number =>
    skills.reduce((total, skill) => total + tables.skills[skill * wide + at], 0) / skills.length;
  const summed = (at: number, item: number, skills: readonly number[]): number =>
    tables.shared[at] + tables.items[item * narrow + at] + ofSkills(at, skills);
  const renewed = (loading: number, logRate: number): number =>
    loading * loading * (1 - exp(-2 * exp(logRate)));
  return {
    shape(item, skills) {
      const luck = (at: number): number =>
        LEAST_LUCK + LUCK_RANGE * sigmoid(summed(at, item, skills));
      return {
        difficulty: summed(row.difficulty, item, skills),
        slope: exp(summed(row.logSlope, item, skills)),
        guess: luck(row.guess),
        slip: luck(row.slip),
      };
    },
    fleeting(item, skill) {
      const { logMotion } = tables;
      let [shared, own] = [0, 0];
      for (let at = 0; at < factors; at++) {
        shared += renewed(summed(row.loadings + at, item, [skill]), logMotion[motion.step + at]);
      }
      for (let at = 0; at < SKILL_FACTORS; at++) {
        own += renewed(
          exp(logMotion[motion.spread + at] + ofSkills(row.logSpread, [skill])),
          logMotion[motion.skillStep + at] + ofSkills(row.logForgetting, [skill]),
        );
      }
      return { shared, own };
    },
  };
}

/** The slope that is left once a variance of θ is averaged over (MacKay, 1992). */
export function flattened(slope: number, variance: number): number {
  return slope / Math.sqrt(1 + Math.PI / 8 * slope * slope * variance);
}
