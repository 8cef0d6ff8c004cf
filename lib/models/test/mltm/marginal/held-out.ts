// A short fit for each fold, and its chances for the answers that it has not seen.
import { withBatchSampler } from "../../../../wasm/batch-sampler.ts";
import { JUDGING_STEPS } from "../../../../wasm/scorer.ts";
import type { Fold } from "../../../held-out/folds.ts";
import { type Cohort, ranksOf } from "./cohort.ts";
import { inGivenOrder } from "./given-order.ts";
import { passRatesOf } from "./sample.ts";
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
  let last = -1;
  judged.forEach((at) => student[at] !== last && asked.push(last = student[at]));
  return withBatchSampler(
    { ...inGivenOrder(fitted, cohort), records, itemOrder, group, steps: JUDGING_STEPS, threads },
    (sampler) => sampler.heldOutChances(new Uint32Array(asked), skip),
  );
}

/** In the answers that a fold keeps, with the items in the responses' order and all students alike. */
export function plainPassRates(cohort: Cohort, { skip }: Fold): Float64Array {
  const rates = passRatesOf(
    { ...cohort, samplingWeight: undefined },
    cohort.records.everyone,
    skip,
  );
  return Float64Array.from(ranksOf(cohort.itemOrder), (rank) => rates[rank]);
}
