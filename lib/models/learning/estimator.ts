import type { Attempts } from "../../attempts/types.ts";
import type { Estimator } from "../estimator.ts";
import { judge } from "../held-out/judge.ts";
import { can } from "../methods.ts";
import type { LearningModel, TrainingSummary } from "../model.ts";
import { heldOutStudents, studentsWith } from "./held-out.ts";
import { lazyLevels } from "./levels.ts";
import { skim, trainingLog } from "./sequences.ts";
import type { LiveStudent, Sequences, Tracer, Trainer } from "./types.ts";

/** Fits a model of learning on every attempt in order, and judges it on held-out students. */
export function learningEstimator<Learned extends object>(
  tracer: Tracer<Learned>,
  train: Trainer<Learned>,
): Estimator<LearningModel<Learned>> {
  return async (attempts, options, monitor) => {
    const { responses, log } = trainingLog(attempts, options.q);
    const isHeldOut = heldOutStudents(responses, log, options.seed ?? 1);
    const { learned, trial, converged, warnings = [] } = await train(
      log,
      isHeldOut,
      options,
      monitor,
    );
    monitor.begin("judging on held-out students", 1);
    const outcomes = can(options, "useMarks") && log.credit || log.correct;
    const judgement = judgeStudents(
      responses,
      outcomes,
      log,
      isHeldOut,
      () => tracer.student(trial),
    );
    const students = lazyLevels(() => tracer.student(learned), () => log);
    await monitor.report(1);
    return {
      skills: responses.skillIds!,
      responses,
      students,
      usualSet: log.usualSet,
      learned,
      ...options.mastery && { mastery: options.mastery },
      converged,
      ...judgement,
      warnings,
    };
  };
}

function judgeStudents(
  responses: Attempts,
  outcomes: ArrayLike<number>,
  log: Sequences,
  isHeldOut: Uint8Array,
  newcomer: () => LiveStudent,
): Pick<TrainingSummary, "heldOut" | "judged"> {
  const skip = new Uint8Array(log.item.length);
  const [judged, chances]: number[][] = [[], []];
  for (const who of studentsWith(isHeldOut, 1)) {
    skip.fill(1, log.first[who], log.first[who + 1]);
    skim(newcomer(), log, log.first[who], log.first[who + 1], (at, chance) => {
      judged.push(at);
      chances.push(chance);
    });
  }
  return judge(responses, [{ skip, judged: Uint32Array.from(judged) }], [chances], outcomes);
}
