// Short fits with different numbers of skills, judged on answers they have not seen.
import { mix } from "../../../../statistics/random.ts";
import { counted } from "../../../../text/wording.ts";
import { BatchSampler } from "../../../../wasm/batch-sampler.ts";
import { LANES } from "../../../../wasm/records.ts";
import { log } from "../../../../wasm/exact-math.ts";
import { type Cohort, inItemOrder } from "./cohort.ts";
import { forScoring } from "./given-order.ts";
import type { SkillSource, Starts } from "./skill-source.ts";
import { answersOf, type Sample, sampleOf, thinned, trialStudents } from "./sample.ts";
import type { Schedule } from "./schedules.ts";
import { type Context, Trainer } from "./train.ts";

/** Each fold holds out one answer in this many. */
const FOLDS = 5;
/** As many held-out answers as are worth the time of judging. */
const MOST_JUDGED = 25_000;
export const JUDGING_STEPS = 24;
const SMALLEST_CHANCE = 1e-7;

export interface Trial {
  readonly skills: number;
  /** P(correct) for each held-out answer, in the same order for every trial. */
  readonly chances: Float32Array;
  /** Each judged student's share of the log loss an answer. */
  readonly losses: Float64Array;
}

interface Fold {
  readonly trainer: Trainer;
  readonly starts: Starts;
}

export class Trials {
  readonly suggestedSkills: number;
  readonly #cohort: Cohort;
  readonly #schedule: Schedule;
  readonly #judged: Uint32Array;
  readonly #folds: Fold[];
  readonly #done = new Map<number, Trial>();

  /** There are as many folds as it takes to hold out `enough` answers, where the cohort has them. */
  constructor(
    given: Cohort,
    source: SkillSource,
    schedule: Schedule,
    context: Context,
    enough: number,
  ) {
    const students = trialStudents(given);
    const cohort = this.#cohort = inItemOrder(given, students);
    this.#schedule = schedule;
    this.#judged = thinned(cohort.records, students, MOST_JUDGED * FOLDS);
    const count = Math.min(
      FOLDS,
      Math.ceil((enough * FOLDS) / answersOf(cohort.records, this.#judged)),
    );
    const whole = sampleOf(cohort, students);
    const samples = dealFolds(whole, this.#judged, count, context.seed).map((skip) => ({
      ...whole,
      skip,
    }));
    const starts = samples.map(source.startsFor);
    this.suggestedSkills = source.isChoosing ? starts[0].suggestedSkills() : source.skills;
    this.#folds = samples.map((sample, fold) => ({
      trainer: new Trainer(sample, this.suggestedSkills, {
        ...context,
        seed: FOLDS * context.seed + fold,
      }),
      starts: starts[fold],
    }));
  }

  get isCrossValidated(): boolean {
    return this.#folds.length === FOLDS;
  }

  /** All that have been run, the fewest skills first. */
  get done(): Trial[] {
    return [...this.#done.values()].sort((a, b) => a.skills - b.skills);
  }

  async withSkills(skills: number): Promise<Trial> {
    if (this.#done.has(skills)) return this.#done.get(skills)!;
    const chances: number[] = [];
    for (const { trainer, starts } of this.#folds) {
      const { context: { monitor, threads }, sample: { records, skip } } = trainer;
      monitor.begin(`trying ${counted(skills, "skill")}`, 0.12 / this.#folds.length);
      const { items, population } = await trainer.train(starts.withSkills(skills), this.#schedule);
      const sampler = new BatchSampler(
        items,
        forScoring(population, this.#cohort),
        JUDGING_STEPS,
        threads,
      );
      for (const chance of await sampler.chances(records, this.#judged, skip!)) {
        chances.push(chance);
      }
    }
    const trial = { skills, chances: Float32Array.from(chances), losses: this.lossesOf(chances) };
    this.#done.set(skills, trial);
    return trial;
  }

  lossesOf(chances: ArrayLike<number>): Float64Array {
    const { records: { firstResponse, item, correct, weight }, samplingWeight, isLaterStep } =
      this.#cohort;
    const losses = new Float64Array(this.#judged.length);
    let [read, total] = [0, 0];
    for (const { trainer: { sample: { skip } } } of this.#folds) {
      this.#judged.forEach((who, place) => {
        for (let at = firstResponse[who]; at < firstResponse[who + 1]; at++) {
          if (!skip![at]) continue;
          const counts = (weight?.[at] ?? 1) * (samplingWeight?.[who] ?? 1);
          const chance = chances[read++];
          losses[place] -= counts *
            log(Math.max(SMALLEST_CHANCE, correct[at] ? chance : 1 - chance));
          if (!isLaterStep?.[item[at]]) total += counts;
        }
      });
    }
    return losses.map((loss) => loss / (total || 1));
  }
}

/**
 * Deals the judged students' answers into folds at random, and marks those of the first `count`. A
 * question's steps and repeats go together. So do a quad's answers to it, which saves their cell.
 */
function dealFolds(
  { records: { firstResponse, item }, lanes, isLaterStep }: Sample,
  judged: Uint32Array,
  count: number,
  seed: number,
): Uint8Array[] {
  const keys = new Uint32Array(firstResponse.length);
  lanes.forEach((who, lane) => keys[who] = mix(mix(seed) + Math.floor(lane / LANES)));
  const skips = Array.from({ length: count }, () => new Uint8Array(item.length));
  for (const who of judged) {
    for (let at = firstResponse[who]; at < firstResponse[who + 1]; at++) {
      let question = item[at];
      while (isLaterStep?.[question]) question--;
      const fold = mix(keys[who] + question) % FOLDS;
      if (fold < count) skips[fold][at] = 1;
    }
  }
  return skips;
}
