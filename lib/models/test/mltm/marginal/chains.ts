// Fits by Langevin chains, which suit any answers and any number of skills.
import type { EstimatorOptions } from "../../../fit-options.ts";
import type { Cohort } from "./cohort.ts";
import { withConfidence } from "./confidence.ts";
import { converge, SMALL_DATA } from "./converge.ts";
import type { Fitter, Outcome } from "./fitter.ts";
import type { Plan } from "./plan.ts";
import { type Part, type Sample, sampleOf, wholeSample } from "./sample.ts";
import { briefOpeningSchedule, openingSchedule, type Schedule } from "./schedules.ts";
import { type Context, type Draft, Trainer } from "./train.ts";

export interface Pace {
  readonly opening: Schedule;
  /** The most for the rounds after the opening. */
  readonly laterEpochs: number;
  /** Whether answers are plentiful and the gates given, so that short runs will do. */
  readonly isBrief: boolean;
}

export function paceFor(
  { records }: Cohort,
  plan: Plan,
  epochs: number,
  { anchor }: EstimatorOptions,
): Pace {
  const isBrief = !plan.learnsSkills && !anchor && records.item.length >= SMALL_DATA.answers;
  const opening = (isBrief ? briefOpeningSchedule : openingSchedule)(Math.ceil(epochs / 3));
  return { opening, laterEpochs: epochs - opening.mostPasses, isBrief };
}

export class ChainFitter implements Fitter {
  constructor(
    readonly cohort: Cohort,
    readonly plan: Plan,
    readonly skills: number,
    readonly pace: Pace,
    readonly context: Context,
  ) {}

  roughly({ students, skip }: Part, isAside: boolean): Promise<Draft> {
    return this.open(sampleOf(this.cohort, students, skip), isAside);
  }

  open(sample: Sample, isAside: boolean): Promise<Draft> {
    return this.#open(new Trainer(sample, this.skills, { ...this.context, isAside }));
  }

  async fully(start?: Draft): Promise<Outcome> {
    const { cohort, plan, skills, pace } = this;
    const trainer = new Trainer(wholeSample(cohort), skills, this.context);
    start ??= await this.#open(trainer);
    const { draft, converged } = await converge(start, trainer, pace.laterEpochs, pace.isBrief);
    if (!plan.learnsSkills || skills === 1) return { draft, converged };
    const items = withConfidence(draft.items, trainer.itemWeights, cohort.isLaterStep);
    return { draft: { ...draft, items }, converged };
  }

  #open(trainer: Trainer): Promise<Draft> {
    const start = this.plan.startsFor(trainer.sample).withSkills(this.skills);
    return trainer.train(start, this.pace.opening);
  }
}
