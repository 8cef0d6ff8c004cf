// A short fit for each of the folds on which every fit of a file is judged.
import { BatchSampler } from "../../../../wasm/batch-sampler.ts";
import type { Fold } from "../../../held-out/folds.ts";
import { judge } from "../../../held-out/judge.ts";
import type { Cohort } from "./cohort.ts";
import { inGivenOrder } from "./given-order.ts";
import { type Part, trialStudents } from "./sample.ts";
import type { Context, Draft } from "./train.ts";
import { JUDGING_STEPS } from "./trials.ts";

/** Also returns the last fold's fit, with its chains if they are everyone's. */
export async function judgeOnFolds(
  cohort: Cohort,
  folds: readonly Fold[],
  fitTo: (part: Part) => Promise<Draft>,
  { monitor, threads }: Context,
): Promise<ReturnType<typeof judge> & { lastFit: Draft }> {
  const { responses, givenRecords, everyone } = cohort;
  const students = trialStudents(cohort);
  const chances = [];
  let lastFit!: Draft;
  for (const { skip, judged } of folds) {
    monitor.begin("judging on held-out answers", 0.25 / folds.length);
    lastFit = await fitTo({ students, skip });
    const { items, population } = inGivenOrder(lastFit, cohort);
    const sampler = new BatchSampler(items, population, JUDGING_STEPS, threads);
    const asked = judged.map((at) => responses.student[at]).filter((who, at, all) =>
      who !== all[at - 1]
    );
    chances.push(await sampler.chances(givenRecords, asked, skip));
  }
  if (students.length < everyone.length) lastFit = { ...lastFit, chains: undefined };
  return { ...judge(responses, folds, chances), lastFit };
}
