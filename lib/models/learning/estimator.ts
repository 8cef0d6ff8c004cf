import type { Estimator } from "../estimator.ts";
import { judge } from "../held-out/judge.ts";
import { can } from "../methods.ts";
import type { LearningModel } from "../model.ts";
import { anchoredLog } from "./anchor.ts";
import { heldOutFold, heldOutStudents } from "./held-out.ts";
import { lazyLevels } from "./levels.ts";
import { trainingLog } from "./sequences.ts";
import { asLearning } from "./students.ts";
import type { Earlier, Tracer, Trainer } from "./types.ts";

/** Fits a model of learning on every attempt in order, and judges it on held-out students. */
export function learningEstimator<Learned extends object>(
  tracer: Tracer<Learned>,
  train: Trainer<Learned>,
): Estimator<LearningModel<Learned>> {
  return async (attempts, options, monitor) => {
    const anchored = options.anchor && anchoredLog(attempts, asLearning(options.anchor), options.q);
    const { responses, log } = anchored ?? trainingLog(attempts, options.q);
    // The earlier model may have seen any of the students, so none could judge the refit.
    const isHeldOut = anchored
      ? new Uint8Array(responses.studentIds.length)
      : heldOutStudents(responses, log, options.seed ?? 1);
    const { learned, heldOutChances, converged, notices = [] } = await train(
      log,
      isHeldOut,
      options,
      monitor,
      anchored?.earlier as Earlier<Learned> | undefined,
    );
    monitor.begin("judging on held-out students", 1);
    const outcomes = can(options, "useMarks") && log.credit || log.correct;
    const judgement = judge(responses, [heldOutFold(log, isHeldOut)], [heldOutChances], outcomes);
    const students = lazyLevels(() => tracer.student(learned), () => log);
    const { mastery = options.anchor && asLearning(options.anchor).mastery } = options;
    await monitor.report(1);
    return {
      skills: anchored?.skills ?? responses.skillIds!,
      responses,
      students,
      usualSet: log.usualSet,
      learned,
      ...mastery && { mastery },
      ...anchored && { isRefit: true },
      converged,
      ...judgement,
      notices,
    };
  };
}
