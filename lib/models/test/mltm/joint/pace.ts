import type { Responses } from "../../../../attempts/types.ts";
import { exp } from "../../../../wasm/exact-math.ts";
import type { Pace } from "../../../../wasm/joint.ts";

const LONGEST_RUN = 8;
/** A run is short enough that the average student, and a batch, have at least this many. */
const FEWEST_RUNS = { student: 12, batch: 32 };

/**
 * How to batch responses that are in order of student. Most of an epoch's cost is Adam's steps for
 * students, so a student with many answers gives them in runs, and is stepped less often.
 */
export function paceFor(
  { correct, studentIds }: Responses,
  batch = correct.length < 20_000 ? 256 : 1000,
): Required<Omit<Pace, "rate">> {
  const longest = Math.min(
    LONGEST_RUN,
    correct.length / studentIds.length / FEWEST_RUNS.student,
    batch / FEWEST_RUNS.batch,
  );
  const run = Math.max(1, Math.floor(longest));
  const shareInBatch = (run: number): number => 1 - exp(-batch / (run * studentIds.length));
  return { batch, run, stride: shareInBatch(1) / shareInBatch(run) };
}
