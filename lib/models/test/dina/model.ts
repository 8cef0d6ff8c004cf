import type { TestModel } from "../../model.ts";

/**
 * The DINA model (Junker and Sijtsma, 2001). Each skill is mastered or not, and P(correct) is
 * 1 − slip for a student who has all that the item needs, and guess for any other. A profile is a
 * student's skills as bits. With partial credit each step of an item has its own guess and slip.
 */
export interface DinaModel extends TestModel, DinaParameters {}

export interface DinaParameters {
  /** items or steps: the least profile that passes it */
  readonly needs: Uint32Array;
  readonly guess: Float32Array;
  readonly slip: Float32Array;
  /** 2 ^ skills: the share of the students with each profile */
  readonly profiles: Float32Array;
}

export const MOST_DINA_SKILLS = 16;

export function hasAll(profile: number, needs: number): boolean {
  return (profile & needs) === needs;
}

/** The total share of the profiles that have all of `needs`. */
export function shareWith(profiles: Float32Array | Float64Array, needs: number): number {
  let total = 0;
  for (let profile = needs; profile < profiles.length; profile = (profile + 1) | needs) {
    total += profiles[profile];
  }
  return total;
}
