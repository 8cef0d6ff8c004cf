import { type Batch, withBatchSampler } from "../../../../wasm/batch-sampler.ts";
import { FULL_STEPS } from "../../../../wasm/sampler.ts";
import { ranges } from "../../../../wasm/threads.ts";
import { emptyEstimates, type SkillEstimates } from "../../../model.ts";
import type { Monitor } from "../../../monitor.ts";
import type { Estimate } from "../model.ts";
import { floorEstimates, writeEstimates } from "../posterior.ts";
import type { Cohort } from "./cohort.ts";
import { inGivenOrder } from "./given-order.ts";
import { passRatesOf, thinned } from "./sample.ts";
import { inLogits, startingAtOne, weakestStudents } from "./scale.ts";
import type { Context, Draft } from "./train.ts";

/** Students are scored in lots of about this much work, between which the fit can be stopped. */
const LOT_WORK = 400_000;
/** Answers an item that give its pass rate well enough to tell who is weakest. */
const ROUGH_RATE_ANSWERS = 200;

/** Settles the scale, unless anchors have, and scores every student. */
export async function finish(
  draft: Draft,
  cohort: Cohort,
  { threads, monitor }: Context,
): Promise<Pick<Estimate, "items" | "population" | "students" | "openIntervals">> {
  // A student's group shapes the items, and never their own level.
  const { records, itemOrder } = cohort;
  const batch = { records, itemOrder, steps: FULL_STEPS, threads };
  let fitted = inGivenOrder(draft, cohort);
  if (!draft.isFixed.includes(1)) {
    fitted = inLogits(fitted);
    const weakest = weakestStudents(
      draft,
      records,
      passRatesOf(cohort, thinned(records, cohort.everyone, ROUGH_RATE_ANSWERS * cohort.items)),
    );
    const moments = await withBatchSampler(
      { ...batch, ...fitted },
      (sampler) => sampler.moments(weakest),
    );
    fitted = startingAtOne(fitted, moments.filter((_, at) => at % 4 === 0));
  }
  const students = await scoreAll({ ...batch, ...fitted }, monitor);
  floorEstimates(students, true);
  return { ...fitted, students, openIntervals: true };
}

function scoreAll(batch: Batch, monitor: Monitor): Promise<SkillEstimates> {
  const { records: { everyone, answers }, items, population } = batch;
  const [students, skills] = [everyone.length, population.mean.length];
  const work = answers * (2 + items.skill.length / items.slope.length) + students * skills;
  const lots = Math.max(1, Math.min(Math.ceil(work / LOT_WORK), Math.floor(students / 32)));
  return withBatchSampler(batch, async (sampler) => {
    const estimates = emptyEstimates(students * skills);
    for (const [first, end] of ranges(0, students, lots)) {
      writeEstimates(
        await sampler.moments(everyone.subarray(first, end)),
        estimates,
        first * skills,
      );
      await monitor.report(end / students);
    }
    return estimates;
  });
}
