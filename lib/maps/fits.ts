// The full fits that a search for a map makes, as stages of one piece of work.
import type { Attempts, QMatrix } from "../attempts/types.ts";
import { selectResponses } from "../attempts/views/records.ts";
import type { FitOptions } from "../models/fit-options.ts";
import { fit } from "../models/fit.ts";
import { clampChance } from "../models/metrics.ts";
import type { JudgedAnswers, SkillModel } from "../models/model.ts";
import { Monitor } from "../models/monitor.ts";
import { trace } from "../models/trace.ts";
import { log } from "../wasm/exact-math.ts";
import type { Sample } from "./sample.ts";
import type { Steps } from "./search.ts";
import { inLots } from "./trial.ts";

/** The share of the work left that a stage is taken to be, as their number is not known ahead. */
const STAGE = 0.15;

export class Fits {
  readonly proposing: Attempts;
  readonly confirming: Attempts;
  readonly #options: FitOptions;
  #done = 0;

  constructor(responses: Attempts, sample: Sample, options: FitOptions) {
    this.#options = { ...options, skills: undefined };
    this.proposing = ofStudents(responses, sample.students.slice(0, sample.proposing));
    this.confirming = ofStudents(responses, sample.students.slice(sample.proposing));
  }

  async run<Result>(stage: string, steps: Steps<Result>): Promise<Result> {
    const monitor = new Monitor(this.#stage(stage));
    monitor.begin(stage, 1);
    for (let step = 1;; step++) {
      const { done, value } = steps.next();
      if (done) return value;
      await monitor.report(step / (step + 20));
    }
  }

  /** Without `q`, the answers' own skills count. */
  fit(stage: string, attempts: Attempts, q?: QMatrix): Promise<SkillModel> {
    return fit(attempts, { ...this.#stage(stage), q });
  }

  /** The model that is kept, fitted on every answer. */
  last(attempts: Attempts, q?: QMatrix): Promise<SkillModel> {
    const { onProgress } = this.#options;
    return fit(attempts, {
      ...this.#options,
      q,
      onProgress: (own) =>
        onProgress?.({ ...own, fraction: this.#done + (1 - this.#done) * own.fraction }),
    });
  }

  /** The confirming students' losses, under a model of learning that was fitted on the proposing ones. */
  async loss(name: string, q?: QMatrix): Promise<JudgedAnswers> {
    const model = await this.fit(`trying ${name} on held-out students`, this.proposing, q);
    const { student, correct, credit } = this.confirming;
    const { probabilities } = trace(model, this.confirming);
    return inLots(
      student,
      probabilities.map((chance, at) => lossOf(chance, (credit ?? correct)[at])),
    );
  }

  /** Only the last fit counts its epochs, so that a curve of the loss is that of the model. */
  #stage(stage: string): FitOptions {
    const [from, { onProgress }] = [this.#done, this.#options];
    const share = STAGE * (1 - from);
    this.#done += share;
    return {
      ...this.#options,
      onProgress: ({ fraction, loss }) =>
        onProgress?.({ stage, epoch: 0, loss, fraction: from + share * fraction }),
    };
  }
}

export function lossOf(chance: number, outcome: number): number {
  const right = clampChance(chance);
  return -(outcome > 0 ? outcome * log(right) : 0) -
    (outcome < 1 ? (1 - outcome) * log(1 - right) : 0);
}

export function ofStudents(responses: Attempts, students: readonly number[]): Attempts {
  const isKept = new Uint8Array(responses.studentIds.length);
  for (const who of students) isKept[who] = 1;
  return selectResponses(responses, (at) => isKept[responses.student[at]] === 1);
}
