// Short fits with different numbers of skills, judged on answers they have not seen.
import type { StepResponses } from "../../../../attempts/views/steps.ts";
import { counted } from "../../../../text/wording.ts";
import { dealFolds, type Fold } from "../../../held-out/folds.ts";
import type { Trial } from "../../../held-out/skill-count.ts";
import { trialOf } from "../../../held-out/trial.ts";
import { withBundles } from "./bundles.ts";
import { anonymous, type Cohort } from "./cohort.ts";
import { heldOutChances } from "./held-out.ts";
import { sampleOf, trialStudents } from "./sample.ts";
import type { Schedule } from "./schedules.ts";
import type { SkillSource, Starts } from "./skill-source.ts";
import { type Context, Trainer } from "./train.ts";

/** Each fold holds out one answer in this many. */
const PARTS = 5;

export interface TrialSettings {
  readonly schedule: Schedule;
  /** There are as many folds as it takes to hold out this many answers, up to `mostFolds`. */
  readonly enough: number;
  readonly mostFolds: number;
}

/** They follow from the answers and the context's seed alone, and not from any id. */
export class Trials {
  readonly suggestedSkills: number;
  readonly #cohort: Cohort;
  readonly #weighted: StepResponses;
  readonly #schedule: Schedule;
  readonly #folds: (Fold & { trainer: Trainer; starts: Starts })[];

  constructor(given: Cohort, source: SkillSource, settings: TrialSettings, context: Context) {
    const cohort = this.#cohort = anonymous(given, trialStudents(given), context.threads.shared);
    const { responses, everyone, samplingWeight } = cohort;
    const { student, weight } = responses;
    this.#schedule = settings.schedule;
    this.#weighted = !samplingWeight ? responses : {
      ...responses,
      weight: Float32Array.from(student, (who, at) => samplingWeight[who] * (weight?.[at] ?? 1)),
    };
    const count = Math.min(
      settings.mostFolds,
      Math.ceil((settings.enough * PARTS) / student.length),
    );
    const folds = dealFolds(responses, context.seed, PARTS, count);
    const whole = sampleOf(cohort, everyone);
    const starts = folds.map(({ skip }) => source.startsFor({ ...whole, skip }));
    const guess = this.suggestedSkills = starts[0].suggestedSkills();
    this.#folds = folds.map((fold, at) => ({
      ...fold,
      starts: starts[at],
      trainer: new Trainer({ ...whole, skip: fold.skip }, guess, {
        ...context,
        seed: count * context.seed + at,
      }),
    }));
  }

  /** `bundles` takes the place of the cohort's. */
  async withSkills(skills: number, bundles = this.#cohort.bundles): Promise<Trial> {
    const chances = [];
    for (const { trainer, starts, ...fold } of this.#folds) {
      const { context } = trainer;
      context.monitor.begin(`trying ${counted(skills, "skill")}`, 0.12 / this.#folds.length);
      const start = withBundles(starts.withSkills(skills), bundles);
      const fitted = await trainer.train(start, this.#schedule);
      chances.push(await heldOutChances(fitted, this.#cohort, fold, context));
    }
    return trialOf(skills, this.#weighted, this.#folds, chances);
  }
}
