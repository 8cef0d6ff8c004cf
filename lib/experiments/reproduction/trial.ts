import { fit } from "../../models/fit.ts";
import { logLoss } from "../../models/metrics.ts";
import type { Method, SkillModel } from "../../models/model.ts";
import { itemEmbeddings, qMatrix, studentEmbeddings } from "../../models/items.ts";
import { predict } from "../../models/predict.ts";
import { agreement } from "../../statistics/comparisons.ts";
import { correlation } from "../../statistics/t-tests.ts";
import { Random } from "../../statistics/random.ts";
import { allCells, trueProbabilities } from "../synthetic/cells.ts";
import { type Design, parameterRanges } from "../synthetic/designs.ts";
import { simulate } from "../synthetic/simulate.ts";
import { STREAMS, type Truth } from "../synthetic/truth.ts";
import { align, type Alignment, qRecovery } from "./alignment.ts";
import { recovery } from "./recovery.ts";

/** One estimator on one draw of one design. */
export interface Trial {
  readonly design: Design;
  readonly method: Method;
  readonly seed: number;
  /** The most passes over the answers, where the estimator's own limit is too slow. */
  readonly epochs?: number;
  /** Whether `joint` starts within the true bounds, as in the paper. */
  readonly paperStart?: boolean;
}

/** How a task may use the thread that it runs on. */
export interface TaskContext {
  readonly threads: number;
  readonly signal?: AbortSignal;
}

/** How well a model predicts, judged on new answers that the truth gives in every cell. */
export interface PredictionMeasures {
  /** Pearson's ρ between true and fitted probabilities, and its p. */
  readonly rho: number;
  readonly rhoP: number;
  /** Between answers drawn from the truth and answers drawn from the model. */
  readonly accuracy: number;
  readonly kappa: number;
  /** Between two draws from the truth. */
  readonly selfAccuracy: number;
  readonly selfKappa: number;
  readonly logLoss: number;
  /** The truth's own log loss, which is the floor. */
  readonly selfLogLoss: number;
}

/** How near the aligned embeddings lie to the truth. Distances are items' unless named otherwise. */
export interface EmbeddingMeasures {
  readonly toTarget: number;
  readonly toTargetSd: number;
  readonly toOthers: number;
  readonly toOthersSd: number;
  /** Welch's t between those distances, and its p. */
  readonly t: number;
  readonly tP: number;
  readonly studentToTarget: number;
  readonly studentToOthers: number;
  readonly studentT: number;
  readonly studentTP: number;
  /** Component-level ρ, and the larger of the two p. */
  readonly thetaRho: number;
  readonly betaRho: number;
  readonly componentP: number;
  /** Mean absolute errors. */
  readonly thetaError: number;
  readonly betaError: number;
  readonly qPrecision: number;
  readonly qRecall: number;
  readonly qF1: number;
}

export type Measures = PredictionMeasures & EmbeddingMeasures;

export async function measureTrial(trial: Trial, context: TaskContext): Promise<Measures> {
  const { model, truth } = await fitTrial(trial, context);
  return { ...predictionMeasures(model, truth, trial.seed), ...embeddingMeasures(model, truth) };
}

export async function fitTrial(
  { design, method, seed, epochs, paperStart }: Trial,
  context: TaskContext,
): Promise<{ model: SkillModel; truth: Truth }> {
  const { responses, truth } = simulate(design, seed);
  const start = paperStart && method === "joint" ? parameterRanges(design) : undefined;
  const options = {
    method,
    skills: design.skills,
    seed,
    epochs,
    start,
    skipsChecks: true,
    ...context,
  };
  return { model: await fit(responses, options), truth };
}

/** The model must list students and items in the truth's order, as a fit on full data does. */
export function alignModel(model: SkillModel, truth: Truth): Alignment {
  const tables = { students: studentEmbeddings(model), items: itemEmbeddings(model) };
  return align({ skills: model.skills.length, ...tables }, truth);
}

function predictionMeasures(model: SkillModel, truth: Truth, seed: number): PredictionMeasures {
  const actual = trueProbabilities(truth);
  const fitted = predict(model, allCells(truth)).probabilities;
  const random = new Random(seed, STREAMS.reruns);
  const draw = (chances: Float64Array): Uint8Array =>
    new Uint8Array(chances.length).map((_, cell) => Number(random.uniform() < chances[cell]));
  const answers = draw(actual);
  const self = agreement(answers, draw(actual));
  const { rho, p } = correlation(actual, fitted);
  return {
    rho,
    rhoP: p,
    ...agreement(answers, draw(fitted)),
    selfAccuracy: self.accuracy,
    selfKappa: self.kappa,
    logLoss: logLoss(fitted, answers),
    selfLogLoss: logLoss(actual, answers),
  };
}

function embeddingMeasures(model: SkillModel, truth: Truth): EmbeddingMeasures {
  const { aligned, match } = alignModel(model, truth);
  const items = recovery(aligned.items, truth.items, truth.skills);
  const students = recovery(aligned.students, truth.students, truth.skills);
  const q = qRecovery(qMatrix(model).needs, truth.q.needs, match);
  return {
    toTarget: items.toTarget.mean,
    toTargetSd: items.toTarget.sd,
    toOthers: items.toOthers.mean,
    toOthersSd: items.toOthers.sd,
    t: items.test.t,
    tP: items.test.p,
    studentToTarget: students.toTarget.mean,
    studentToOthers: students.toOthers.mean,
    studentT: students.test.t,
    studentTP: students.test.p,
    thetaRho: students.components.rho,
    betaRho: items.components.rho,
    componentP: Math.max(students.components.p, items.components.p),
    thetaError: students.error,
    betaError: items.error,
    qPrecision: q.precision,
    qRecall: q.recall,
    qF1: q.f1,
  };
}
