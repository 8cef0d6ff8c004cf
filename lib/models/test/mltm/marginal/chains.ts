// Fits by Langevin chains, which suit any answers and any number of skills.
import type { EstimatorOptions } from "../../../fit-options.ts";
import { withBundles } from "./bundles.ts";
import type { Cohort } from "./cohort.ts";
import { withConfidence } from "./confidence.ts";
import { converge, SMALL_DATA } from "./converge.ts";
import type { Fitter, Outcome } from "./fitter.ts";
import type { SkillSource } from "./skill-source.ts";
import { type Part, type Sample, sampleOf } from "./sample.ts";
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
  source: SkillSource,
  epochs: number,
  { anchor }: EstimatorOptions,
): Pace {
  const isBrief = !source.learnsSkills && !anchor && records.answers >= SMALL_DATA.answers;
  const opening = (isBrief ? briefOpeningSchedule : openingSchedule)(Math.ceil(epochs / 3));
  return { opening, laterEpochs: epochs - opening.mostPasses, isBrief };
}

export class ChainFitter implements Fitter {
  constructor(
    readonly cohort: Cohort,
    readonly source: SkillSource,
    readonly skills: number,
    readonly pace: Pace,
    readonly context: Context,
  ) {}

  roughly({ students, skip }: Part, isUncounted: boolean): Promise<Draft> {
    return this.open(sampleOf(this.cohort, students, skip), isUncounted);
  }

  open(sample: Sample, isUncounted: boolean): Promise<Draft> {
    const start = this.source.startsFor(sample).withSkills(this.skills);
    return this.cohort.records.core().scratchAsync(() =>
      new Trainer(sample, this.skills, { ...this.context, isUncounted })
        .train(withBundles(start, this.cohort.bundles), this.pace.opening)
    );
  }

  fully(start: Draft): Promise<Outcome> {
    return this.cohort.records.core().scratchAsync(() => this.#converge(start));
  }

  async #converge(start: Draft): Promise<Outcome> {
    const { cohort, source, skills, pace } = this;
    const trainer = new Trainer(sampleOf(cohort, cohort.everyone), skills, this.context);
    const { draft, converged } = await converge(start, trainer, pace.laterEpochs, pace.isBrief);
    if (!source.learnsSkills || skills === 1) return { draft, converged };
    const items = withConfidence(draft.items, trainer.itemWeights, cohort.isLaterStep);
    return { draft: { ...draft, items }, converged };
  }
}
