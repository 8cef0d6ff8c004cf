import type { Responses } from "../lib/attempts/types.ts";
import { selectResponses } from "../lib/attempts/views/records.ts";
import { Random } from "../lib/statistics/random.ts";

const HOLD_OUT_STREAM = 1;

/** Sets a random `share` of the responses aside. Both parts keep all the ids. */
export function splitResponses(
  responses: Responses,
  share: number,
  seed: number,
): { kept: Responses; heldOut: Responses } {
  const isHeldOut = markHeldOut(responses.correct.length, share, seed);
  return {
    kept: selectResponses(responses, (at) => isHeldOut[at] === 0),
    heldOut: selectResponses(responses, (at) => isHeldOut[at] === 1),
  };
}

/** 1 for a random `share` of `count` positions, rounded to a whole number of them. */
function markHeldOut(count: number, share: number, seed: number): Uint8Array {
  const random = new Random(seed, HOLD_OUT_STREAM);
  const marks = new Uint8Array(count);
  for (let at = 0, wanted = Math.round(count * share); wanted > 0; at++) {
    marks[at] = Number(random.uniform() * (count - at) < wanted);
    wanted -= marks[at];
  }
  return marks;
}
