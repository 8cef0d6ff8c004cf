import type { Attempts } from "../attempts/types.ts";
import { checkResponses } from "../attempts/views/records.ts";
import { notice, noticed } from "../notices/notice.ts";
import { InputError } from "../text/errors.ts";
import {
  constantItems,
  doubtsAboutAnswers,
  doubtsAboutFit,
  uniformOutcome,
  unusedData,
} from "./cautions.ts";
import type { Estimator } from "./estimator.ts";
import { matchQMatrix } from "./expert-q.ts";
import { checkFitOptions, type FitOptions } from "./fit-options.ts";
import { BKT } from "./learning/baselines/bkt.ts";
import { LFA, PFA } from "./learning/baselines/factors.ts";
import { trainBkt } from "./learning/baselines/fit-bkt.ts";
import { trainLfa, trainPfa } from "./learning/baselines/fit-factors.ts";
import { learningEstimator } from "./learning/estimator.ts";
import { TRACER } from "./learning/tracing/tracer.ts";
import { trainTracing } from "./learning/tracing/train.ts";
import { DEFAULT_METHOD, isLearning, type Method } from "./methods.ts";
import type { LearningModel, SkillModel, TestModel } from "./model.ts";
import { Monitor } from "./monitor.ts";
import { estimateDina } from "./test/dina/fit.ts";
import { estimateJoint, estimateMarginal } from "./test/mltm/estimators.ts";
import { scoreBlanks } from "./test/score.ts";

/** A loss on fewer held-out answers than this is mostly luck, and is not given. */
const FEWEST_JUDGED = 50;

const ESTIMATORS: Record<Method, Estimator<TestModel> | Estimator<LearningModel>> = {
  marginal: estimateMarginal,
  joint: estimateJoint,
  dina: estimateDina,
  tracing: learningEstimator(TRACER, trainTracing),
  pfa: learningEstimator(PFA, trainPfa),
  lfa: learningEstimator(LFA, trainLfa),
  bkt: learningEstimator(BKT, trainBkt),
};

/**
 * Learns which skills each item needs and how strong each student is in each.
 *
 * The model keeps `responses`' arrays, so leave them unchanged afterwards.
 */
export async function fit(responses: Attempts, options: FitOptions = {}): Promise<SkillModel> {
  options.signal?.throwIfAborted();
  options = { ...options, method: options.method ?? options.anchor?.method };
  checkFitOptions(options);
  checkResponses(responses);
  if (responses.correct.length === 0) throw new InputError("There are no responses to fit.");
  if (responses.weight?.every((weight) => weight === 0)) {
    throw new InputError("Every response has the weight 0, so there is nothing to fit.");
  }
  const { method = DEFAULT_METHOD, seed = 1 } = options;
  const matched = options.q && matchQMatrix(options.q, responses.itemIds, responses);
  const uniform = uniformOutcome(responses);
  // Where there is nothing to tell skills apart by, a search for them would only find noise.
  const isChoosing = !options.q && !options.anchor && (options.skills ?? "auto") === "auto";
  const skills = uniform && isChoosing ? 1 : options.skills;
  const monitor = new Monitor(options);
  const fitted = await ESTIMATORS[method](
    responses,
    { ...options, skills, q: matched?.q },
    monitor,
  );

  const { converged, heldOut, judged, notices, ...parameters } = fitted;
  const isJudged = !uniform && heldOut !== null && heldOut.responses >= FEWEST_JUDGED;
  const training = {
    seed,
    epochs: monitor.epochs,
    converged,
    expertQ: matched !== undefined || !!options.anchor?.training.expertQ && isLearning({ method }),
    ...isJudged ? { heldOut, ...judged && { judged } } : { heldOut: null },
  };
  const all = uniform ? [notice("constant-item", "critical", uniform)] : [
    ...doubtsAboutFit(training),
    ...doubtsAboutAnswers(
      parameters.responses,
      "anchor" in parameters ? parameters.anchor : undefined,
    ),
    ...unusedData(responses, options),
    ...matched?.notices ?? [],
    // In a log most items have a handful of answers, and many are constant by luck.
    ...isLearning(options) ? [] : constantItems(responses),
    ...notices ?? [],
  ];
  const model = { method, ...parameters, training: { ...training, ...noticed(all) } } as SkillModel;
  if (!isLearning(model)) scoreBlanks(model);
  return model;
}
