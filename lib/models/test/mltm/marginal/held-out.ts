// A short fit for each fold, and its chances for the answers that it has not seen.
import { withBatchSampler } from "../../../../wasm/batch-sampler.ts";
import { JUDGING_STEPS } from "../../../../wasm/scorer.ts";
import type { Fold } from "../../../held-out/folds.ts";
import type { Cohort } from "./cohort.ts";
import { inGivenOrder } from "./given-order.ts";
import type { Context, Fitted } from "./train.ts";

/** For each of the fold's judged answers. */
export function heldOutChances(
  fitted: Fitted,
  cohort: Cohort,
  { skip, judged }: Fold,
  { threads }: Context,
): Promise<Float32Array> {
  const { records, itemOrder, responses: { student, group } } = cohort;
  const asked: number[] = [];
  for (let place = 0; place < judged.length; place++) {
    if (student[judged[place]] !== asked.at(-1)) asked.push(student[judged[place]]);
  }
  return withBatchSampler(
    { ...inGivenOrder(fitted, cohort), records, itemOrder, group, steps: JUDGING_STEPS, threads },
    (sampler) => sampler.heldOutChances(new Uint32Array(asked), skip),
  );
}
