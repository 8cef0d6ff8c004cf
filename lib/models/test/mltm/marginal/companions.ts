// Chooses and fits the other numbers of skills that share in a model's predictions.
import { sum } from "../../../../statistics/moments.ts";
import type { Cohort } from "./cohort.ts";
import { inGivenOrder } from "./given-order.ts";
import { DECISIVE_LEAD, gainOf } from "./margins.ts";
import type { SkillSource } from "./skill-source.ts";
import { sampleOf } from "./sample.ts";
import { roundSchedule, type Schedule } from "./schedules.ts";
import { type Context, type Fitted, Trainer } from "./train.ts";
import type { Trial, Trials } from "./trials.ts";

/** On more answers than this one fit is steady, and averaging several would only slow predictions. */
const AVERAGED_UP_TO = 200_000;
const MOST_COMPANIONS = 3;
const ROUND_STEPS = 300;

/** The best of the other counts that are not out of the running, unless the average with them is plainly worse. */
export function companionCounts(chosen: Trial, trials: Trials, cohort: Cohort): number[] {
  if (cohort.isLaterStep || cohort.records.item.length > AVERAGED_UP_TO) return [];
  const isInTheRunning = (trial: Trial): boolean => {
    const { gain, error } = gainOf(chosen, trial);
    return gain < DECISIVE_LEAD * error;
  };
  const rivals = trials.done.filter(isInTheRunning).sort((a, b) => sum(a.losses) - sum(b.losses))
    .slice(0, MOST_COMPANIONS);
  const averaged = chosen.chances.map((own, at) =>
    rivals.reduce((total, { chances }) => total + chances[at], own) / (1 + rivals.length)
  );
  const { gain, error } = gainOf(chosen, { losses: trials.lossesOf(averaged) });
  if (!(gain < error)) return [];
  // Where the most skills that were tried did best, one more may well predict better still.
  const last = trials.done.at(-1)!;
  const beyond = trials.done.every((trial) => sum(trial.losses) >= sum(last.losses))
    ? [last.skills + 1]
    : [];
  return [...beyond, ...rivals.map(({ skills }) => skills)].slice(0, MOST_COMPANIONS);
}

/** Each has an opening and one round, on all the answers. */
export async function fitCompanions(
  counts: readonly number[],
  cohort: Cohort,
  source: SkillSource,
  opening: Schedule,
  context: Context,
): Promise<Fitted[]> {
  if (counts.length === 0) return [];
  const trainer = new Trainer(sampleOf(cohort, cohort.everyone), Math.max(...counts), context);
  const starts = source.startsFor(trainer.sample);
  const companions = [];
  for (const count of counts) {
    context.monitor.begin("fitting other numbers of skills", 0.1);
    const rough = await trainer.train(starts.withSkills(count), opening);
    const draft = await trainer.train(rough, roundSchedule(1, ROUND_STEPS, opening.mostPasses), 1);
    companions.push(inGivenOrder(draft, cohort));
  }
  return companions;
}
