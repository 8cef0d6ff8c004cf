export { InputError } from "./text/errors.ts";
export type { Notice } from "./notices/notice.ts";
export type { Attempts, Pairs, QMatrix, Responses } from "./attempts/types.ts";
export type {
  LearningModel,
  Predictions,
  Scores,
  SkillChoice,
  SkillModel,
  TestModel,
} from "./models/model.ts";
export { isLearning } from "./models/methods.ts";
export type { MltmModel } from "./models/test/families.ts";
export { attemptsFrom } from "./attempts/attempts-from.ts";
export { pairsFrom, responsesFrom } from "./attempts/from-rows.ts";
export { readPairs } from "./attempts/read-pairs.ts";
export { readQMatrix } from "./attempts/read-q-matrix.ts";
export { readResponses } from "./attempts/read-responses.ts";
export type { ReadResult } from "./attempts/reading.ts";
export type { ReadOptions } from "./attempts/settings.ts";
export { itemEmbeddings, qMatrix, studentEmbeddings } from "./models/items.ts";
export { evaluate, type Evaluation } from "./models/evaluate.ts";
export type { FitOptions, FitProgress } from "./models/fit-options.ts";
export { fit } from "./fit.ts";
export type { MapOptions } from "./maps/fit-log.ts";
export type { MapRecord } from "./models/map-record.ts";
export { decodeModel, encodeModel } from "./models/file/model-file.ts";
export { predict } from "./models/predict.ts";
export { trace } from "./models/trace.ts";
export { compareFits, type Comparison } from "./models/held-out/compare.ts";
export { type Likelihood, likelihoodOf } from "./models/test/likelihood.ts";
export { score } from "./models/score.ts";
export { withMastery } from "./models/learning/mastery.ts";
export { startingModel } from "./models/learning/starting-model.ts";
export { withoutStudents } from "./models/without-students.ts";
export { nextItems } from "./practice/next.ts";
export { type Feedback, studentFeedback } from "./practice/feedback.ts";
export { LearningSession } from "./practice/learning-session.ts";
export { AdaptiveSession } from "./practice/session.ts";
export type { NextOptions, Suggestion } from "./practice/suggestion.ts";
export { diagnose, type Diagnosis } from "./analysis/diagnostics/diagnose.ts";
export type { Finding } from "./analysis/diagnostics/finding.ts";
export { nearestItems, nearestStudents, type Neighbour } from "./analysis/neighbours.ts";
export { renameSkills } from "./models/rename.ts";
export {
  type ModelTable,
  modelTable,
  type TableName,
  type TableOptions,
  tablesFor,
} from "./analysis/tables.ts";
export { shorten, type ShortenOptions, type ShortForm } from "./analysis/short-form/shorten.ts";
export { workbook } from "./analysis/workbook.ts";
export { decodeClassifier } from "./bayes/file/decode.ts";
export { encodeClassifier } from "./bayes/file/encode.ts";
export { type Classifier, classify, type Verdict } from "./bayes/classifier.ts";
export { type Corpus, corpusFrom } from "./bayes/corpus.ts";
export { readCorpus } from "./bayes/reading/read-corpus.ts";
export { type ClassifierOptions, type ClassifierResult, trainClassifier } from "./bayes/train.ts";
export { searchBounds } from "./experiments/synthetic/bounds.ts";
export { simulateLearners } from "./experiments/learners/log.ts";
export type { Design } from "./experiments/synthetic/designs.ts";
export { reproduce, type Reproduction } from "./experiments/reproduction/reproduce.ts";
export { simulate, type Simulation } from "./experiments/synthetic/simulate.ts";
export { type Sweep, sweepSkills } from "./experiments/sweep/sweep.ts";
