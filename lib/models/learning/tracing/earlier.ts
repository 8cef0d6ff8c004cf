// What the release before regimes stored: a model in a file of version 2, and its saved students.
// They stay in the first regime for ever and runs count for nothing, so they predict as they did.
import { REGIME_VALUES, RUNS, widthOf } from "../../../wasm/tracing/rows.ts";
import type { Sequences } from "../types.ts";
import type { TracingParameters } from "./parameters.ts";
import { skillItemsOf } from "./skill-items.ts";

/** Where `Regimes` has the first regime's weight at the start, and what flows into it. */
const [START, INFLOW] = [16, 24];
const SKILL_WORDS = 24;
/** What a skill's belief has gained since: its regimes' weights as bits, their levels, and its run. */
const LATER_WORDS = [0x3f800000, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

export function upgradedParameters(
  { curves: _, ...earlier }: TracingParameters & { curves?: unknown },
  log: Sequences,
  formerFingerprint: number,
): TracingParameters {
  const regimes = new Float32Array(REGIME_VALUES);
  regimes[START] = regimes[INFLOW] = 1;
  const { items, itemRow, factors, logMotion } = earlier;
  const width = widthOf("items", factors);
  return {
    ...earlier,
    logMotion: Float32Array.from([...logMotion, ...new Float32Array(4 * RUNS)]),
    regimes,
    skillItems: skillItemsOf(log, (item) => items[itemRow[item] * width]),
    // A class's model holds no answers, and was fitted on times.
    timed: log.time !== undefined || log.item.length === 0,
    formerFingerprint,
  };
}

/** It had the counts, two numbers for each lift of a level, the shared belief, the skills' and the items' pasts. */
export function upgradedStudent(sharedWords: number, saved: readonly number[]): number[] {
  const [answers, clock, hasTime, time, lifts, skills] = saved;
  let at = 6 + 2 * lifts;
  const next = (length: number): number[] => saved.slice(at, at += length);
  return [
    ...[answers, clock, hasTime, time, 0, skills, ...next(sharedWords)],
    ...Array.from({ length: skills }, () => [...next(1 + SKILL_WORDS), ...LATER_WORDS]).flat(),
    ...saved.slice(at),
  ];
}
