// One made-up learner's work, for the demo class.

import type { BankExercise } from "../banks/bank.ts";
import type { Random } from "../statistics/random.ts";
import type { Curriculum } from "./curriculum.ts";
import type { Attempt } from "./history.ts";
import { type SimulatedExercise, strongLevel, trueChance, weakLevel } from "./simulated-learner.ts";

interface TimedAttempt extends Attempt {
  readonly seconds: number;
}

export interface SimulatedVariant {
  readonly exercise: BankExercise;
  readonly seed: number;
  readonly drawnAt: number;
  readonly attempts: readonly TimedAttempt[];
}

/** What a skill's level gains from each exercise that needs it. */
const GAIN = 0.13;
const MOST_TRIES = 3;

/** Works through most exercises in order, repeating some, and stops shortly before `now`. */
export function simulateLearner(
  random: Random,
  { exercises, skills, needs }: Curriculum,
  items: SimulatedExercise[],
  now: number,
): SimulatedVariant[] {
  const levels = skills.map(() => strongLevel(random) - 1);
  levels[random.below(levels.length)] = weakLevel(random);
  // Something for the teacher to notice: most of the class finds the last skill but one hard.
  levels[Math.max(0, skills.length - 2)] -= random.uniform(1, 4);

  const variants: SimulatedVariant[] = [];
  const reach = exercises.length - random.below(exercises.length / 3);
  let time = 0;
  for (let item = 0; item < reach; item++) {
    for (let repeats = 1 + random.below(3); repeats > 0; repeats--) {
      const chance = trueChance(items, levels, item);
      variants.push(simulateVariant(random, exercises[item], chance, time));
      time = variants.at(-1)!.attempts.at(-1)!.at;
      for (const skill of needs[item]) levels[skill] += GAIN;
    }
  }
  const start = now - time - 1000 * random.below(12 * 60);
  return variants.map((variant) => ({
    ...variant,
    drawnAt: start + variant.drawnAt,
    attempts: variant.attempts.map((attempt) => ({ ...attempt, at: start + attempt.at })),
  }));
}

function simulateVariant(
  random: Random,
  exercise: BankExercise,
  chance: number,
  drawnAt: number,
): SimulatedVariant {
  const { id, version } = exercise;
  const seed = random.bits();
  const problem = exercise.draw(version, seed);
  const attempts: TimedAttempt[] = [];
  const slips = random.shuffle(problem.wrongAnswers()).slice(0, MOST_TRIES);
  for (let number = 1; number <= slips.length && !attempts.at(-1)?.correct; number++) {
    const answer = random.uniform() < chance ? problem.solution().answer : slips[number - 1];
    const verdict = problem.grade(answer);
    const seconds = 15 + random.below(60);
    attempts.push({
      exercise: id,
      version,
      number,
      answer: JSON.stringify(answer),
      correct: verdict.outcome === "correct",
      mistake: verdict.outcome === "wrong" ? verdict.mistake.id : null,
      hints: number > 1 ? Math.min(number - 1, problem.prompt().hintCount) : 0,
      afterSolution: false,
      at: (attempts.at(-1)?.at ?? drawnAt) + 1000 * seconds,
      seconds,
    });
  }
  return { exercise, seed, drawnAt, attempts };
}
