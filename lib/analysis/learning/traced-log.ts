// Some of a model's students, followed through their answers. Curves and findings are read from it.
import { masteryOf } from "../../models/learning/mastery.ts";
import type { Progress } from "../../models/learning/progress.ts";
import { creditAt, sequencesOf } from "../../models/learning/sequences.ts";
import { newProgress } from "../../models/learning/students.ts";
import type { Sequences } from "../../models/learning/types.ts";
import type { LearningModel } from "../../models/model.ts";

/** One student's tries at one skill. */
export interface Run {
  /** Positions in the log. */
  readonly answers: number[];
  /** The student's chance in the skill before each try, and then after the last. */
  readonly chances: number[];
  wasMastered: boolean;
}

export interface TracedLog {
  readonly log: Sequences;
  readonly mastery: number;
  /** For each skill, a run for each student who tried it. */
  readonly runs: readonly (readonly Run[])[];
  /** For each answer, the chance that the student's earlier ones gave it. */
  readonly expected: Float32Array;
  /** For each answer, the student's mean chance in its skills just before it. */
  readonly strength: Float32Array;
  /** For each item, each student's first answer to it. */
  readonly firstTries: readonly (readonly number[])[];
}

/** `atEnd` is given each student after their last answer. */
export function traceLog(
  model: LearningModel,
  students: Iterable<number> = model.responses.studentIds.keys(),
  atEnd?: (who: number, progress: Progress) => void,
): TracedLog {
  const log = sequencesOf(model);
  const runs = model.skills.map((): Run[] => []);
  const firstTries = model.responses.itemIds.map((): number[] => []);
  const [expected, strength] = [0, 1].map(() => new Float32Array(log.item.length));
  for (const who of students) {
    const progress = newProgress(model);
    for (let at = log.first[who]; at < log.first[who + 1]; at++) {
      const [item, skills, time] = [log.item[at], log.skillSets[log.skillSet[at]], log.time?.[at]];
      if (!progress.lastAsked.has(item)) firstTries[item].push(at);
      for (const skill of skills) {
        if (!progress.practised.has(skill)) {
          runs[skill].push({ answers: [], chances: [], wasMastered: false });
        }
        const { answers, chances } = runs[skill].at(-1)!;
        chances[answers.length] = progress.student.skillChance(skill, time).estimate;
        strength[at] += chances[answers.length] / skills.length;
        answers.push(at);
      }
      expected[at] = progress.answer({ item, skills }, creditAt(log, at), time);
      for (const skill of skills) {
        const run = runs[skill].at(-1)!;
        run.chances.push(progress.student.skillChance(skill).estimate);
        run.wasMastered = progress.mastered.has(skill);
      }
    }
    atEnd?.(who, progress);
  }
  return { log, mastery: masteryOf(model), runs, expected, strength, firstTries };
}

/** The share right among some of the log's answers. */
export function shareAmong({ log }: TracedLog, answers: readonly number[]): number {
  return answers.reduce((right, at) => right + creditAt(log, at), 0) / answers.length;
}

/** How many tries the middle student made. */
export function usualTries(runs: readonly Run[]): number {
  return Uint32Array.from(runs, ({ answers }) => answers.length).sort()[runs.length >> 1] ?? 0;
}
