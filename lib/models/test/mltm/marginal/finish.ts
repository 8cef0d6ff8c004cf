import { BatchSampler } from "../../../../wasm/batch-sampler.ts";
import type { Records } from "../../../../wasm/records.ts";
import { FULL_STEPS } from "../../../../wasm/sampler.ts";
import { ranges } from "../../../../wasm/threads.ts";
import { emptyEstimates, type SkillEstimates } from "../../../model.ts";
import type { Estimate } from "../model.ts";
import { floorEstimates, writeEstimates } from "../posterior.ts";
import type { Cohort } from "./cohort.ts";
import { inGivenOrder } from "./given-order.ts";
import { passRatesOf, thinned } from "./sample.ts";
import { inLogits, startingAtOne, weakestStudents } from "./scale.ts";
import type { Context, Draft, Fitted } from "./train.ts";

/** Students are scored in lots of about this much work, between which the fit can be stopped. */
const LOT_WORK = 400_000;
/** Answers an item that give its pass rate well enough to tell who is weakest. */
const ROUGH_RATE_ANSWERS = 200;

/** Settles the scale, unless anchors have, and scores every student. */
export async function finish(
  draft: Draft,
  cohort: Cohort,
  context: Context,
): Promise<Pick<Estimate, "items" | "population" | "students" | "openIntervals">> {
  // A student's group shapes the items, and never their own level.
  const records = { ...cohort.givenRecords, group: undefined };
  let fitted = inGivenOrder(draft, cohort);
  if (!draft.isFixed.includes(1)) {
    fitted = inLogits(fitted);
    const weakest = weakestStudents(
      draft,
      cohort.records,
      passRatesOf(cohort, thinned(records, cohort.everyone, ROUGH_RATE_ANSWERS * cohort.items)),
    );
    const sampler = new BatchSampler(fitted.items, fitted.population, FULL_STEPS, context.threads);
    fitted = startingAtOne(
      fitted,
      (await sampler.moments(records, weakest)).filter((_, at) => at % 4 === 0),
    );
  }
  const students = await scoreAll(fitted, records, context);
  floorEstimates(students, true);
  return { ...fitted, students, openIntervals: true };
}

async function scoreAll(
  { items, population }: Fitted,
  records: Records,
  { threads, monitor }: Context,
): Promise<SkillEstimates> {
  const students = records.firstResponse.length - 1;
  const skills = population.mean.length;
  const work = records.item.length * (2 + items.skill.length / items.slope.length) +
    students * skills;
  const lots = Math.max(1, Math.min(Math.ceil(work / LOT_WORK), Math.floor(students / 32)));
  const sampler = new BatchSampler(items, population, FULL_STEPS, threads);
  const estimates = emptyEstimates(students * skills);
  for (const [first, end] of ranges(0, students, lots)) {
    writeEstimates(
      await sampler.moments(records, new Uint32Array(end - first).map((_, at) => first + at)),
      estimates,
      first * skills,
    );
    await monitor.report(end / students);
  }
  return estimates;
}
