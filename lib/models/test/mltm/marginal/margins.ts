// How far one trial leads another.
import { sum } from "../../../../statistics/moments.ts";
import type { Trial } from "./trials.ts";

// Leads are in standard errors of the difference in held-out loss.
/** Enough to add a skill, which the priors make cheap, provided that the gain matters. */
const MODEST_LEAD = 0.5;
/** Enough to tell users that there is more than one skill at all. */
const CLEAR_LEAD = 1.25;
/** Enough whatever the gain's size. */
export const DECISIVE_LEAD = 4;
/** Log loss an answer. Two short fits of equally good models differ by up to this. */
const GAIN_THAT_MATTERS = 0.0012;

/** By how many standard errors a trial has gained more than it must over one with fewer skills. */
export function margin(more: Trial, fewer: Trial): number {
  const { gain, error } = gainOf(more, fewer);
  const lead = fewer.skills === 1 ? CLEAR_LEAD : MODEST_LEAD;
  const needed = Math.min(DECISIVE_LEAD * error, Math.max(lead * error, GAIN_THAT_MATTERS));
  return error > 0 ? (gain - needed) / error : -Infinity;
}

/**
 * With d each student's share of the gain, its standard error under no gain is √Σ d². So n students
 * lead by √n errors at most, however many answers they gave.
 */
export function gainOf(
  trial: Pick<Trial, "losses">,
  other: Pick<Trial, "losses">,
): { gain: number; error: number } {
  const gains = other.losses.map((loss, at) => loss - trial.losses[at]);
  return { gain: sum(gains), error: Math.sqrt(sum(gains.map((gain) => gain * gain))) };
}
