import type { Attempts } from "../../attempts/types.ts";
import type { Estimator } from "../estimator.ts";
import { judge } from "../held-out/judge.ts";
import { emptyEstimates, type LearningModel, type TrainingSummary } from "../model.ts";
import { heldOutStudents, studentsWith } from "./held-out.ts";
import { checkLevels, writeLevels } from "./levels.ts";
import { replay, skim, trainingLog } from "./sequences.ts";
import type { LiveStudent, Sequences, Tracer, Trainer } from "./types.ts";

/** Fits a model of learning on every attempt in order, and judges it on held-out students. */
export function learningEstimator<Learned extends object>(
  tracer: Tracer<Learned>,
  train: Trainer<Learned>,
): Estimator<LearningModel<Learned>> {
  return async (attempts, options, monitor) => {
    const { responses, log } = trainingLog(attempts, options.q);
    checkLevels(responses.studentIds.length, log.skills);
    const isHeldOut = heldOutStudents(responses, log, options.seed ?? 1);
    const { learned, trial, converged, warnings = [] } = await train(
      log,
      isHeldOut,
      options,
      monitor,
    );
    monitor.begin("following each student", 1);
    const judgement = judgeStudents(responses, log, isHeldOut, () => tracer.student(trial));
    const students = emptyEstimates(responses.studentIds.length * log.skills);
    for (const who of responses.studentIds.keys()) {
      writeLevels(replay(tracer.student(learned), log, who), students, who, log.skills);
      await monitor.yieldIfDue();
    }
    await monitor.report(1);
    return {
      skills: responses.skillIds!,
      responses,
      students,
      usualSet: log.usualSet,
      learned,
      converged,
      ...judgement,
      warnings,
    };
  };
}

function judgeStudents(
  responses: Attempts,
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
  return judge(responses, [{ skip, judged: Uint32Array.from(judged) }], [chances]);
}
