import type { Attempts } from "../attempts/types.ts";
import type { ScoreCategories } from "../attempts/views/steps.ts";
import type { Noticed } from "../notices/notice.ts";
import type { StoredNotices } from "../notices/stored.ts";
import type { MapRecord } from "./map-record.ts";
import type { LearningMethod, Method, TestMethod } from "./methods.ts";

export type { Method };

/** A fitted model. It is plain data, so it can be sent to a worker. `isLearning` tells its kind. */
export type SkillModel = TestModel | LearningModel;

interface Model {
  /** The skills' names. */
  readonly skills: readonly string[];
  /**
   * The answers that it was fitted on, ordered by student, and then by item for a test or in time
   * for a log. Their `studentIds` and `itemIds` give the order of every table here.
   */
  readonly responses: Attempts;
  readonly students: SkillEstimates;
  readonly training: TrainingSummary;
  /** Where its skill map was searched for, chosen among several or mended. */
  readonly map?: MapRecord;
}

/** Its students stay the same throughout. Each family extends this with its own parameters. */
export interface TestModel extends Model {
  readonly method: TestMethod;
  /** With partial credit, each item's marks as steps. */
  readonly steps?: ScoreCategories;
  /** The earlier test whose scale this model shares. */
  readonly anchor?: AnchorTest;
  /** Where the fit chose the number of skills, what it compared. */
  readonly skillChoice?: SkillChoice;
  /** For each of several learned skills, how surely separate halves of the students both show it: 0 to 1. */
  readonly recurrence?: readonly number[];
  /** Where no bundles were given, and neighbouring items go together. */
  readonly neighbours?: Neighbours;
  /** Where some students ran out of time. The answers that they did not reach have the weight 0. */
  readonly timeLimit?: TimeLimit;
}

/** Its students change as they answer. `students` has each as their last answer left them, once it is read. */
export interface LearningModel<Learned extends object = object> extends Model {
  readonly method: LearningMethod;
  /** For each item, the position in `responses.skillSets` of the skills that most of its answers have. */
  readonly usualSet: Uint32Array;
  /** The parameters of its method's `Tracer`. */
  readonly learned: Learned;
  /** The chance from which a skill is mastered, if it is not the usual one. */
  readonly mastery?: number;
  /** Whether it went on from an earlier model, and so held no students out. */
  readonly isRefit?: boolean;
}

export interface SkillChoice {
  /** Each count that was tried, its log loss, and the standard error of that less the chosen count's. */
  readonly candidates: readonly { skills: number; logLoss: number; error: number }[];
  /** Other counts that slightly different answers might have led to. */
  readonly closeCalls: readonly number[];
  /** The fewest and the most skills that the answers support. Models from before 0.3.0 lack it. */
  readonly range?: readonly [low: number, high: number];
}

export interface TimeLimit {
  /** The items, as they were set. */
  readonly order: readonly number[];
  /** For each place in that order, the chance that a student who got so far stops just before it. */
  readonly hazards: readonly number[];
}

export interface Neighbours {
  /** Item ids. The model has each run as a bundle, unless it has them as skills. */
  readonly runs: readonly (readonly string[])[];
  /** They are fitted as a precaution, on evidence that chance alone could have made. */
  readonly mayBeChance?: boolean;
  /** Where it has them as skills: the reliability of the one skill that is left if they are bundles. */
  readonly oneSkillReliability?: number;
}

/** The first test in a chain of anchored ones. Scores on its items compare across all of them. */
export interface AnchorTest {
  readonly steps?: ScoreCategories;
  readonly fullMarks?: Float32Array;
  /** The items that this model held fixed, as positions in its own `itemIds`. */
  readonly fixedItems: readonly number[];
}

/** A value with its 90% interval. */
export interface Interval {
  readonly estimate: number;
  readonly low: number;
  readonly high: number;
}

/** An item in the terms that tables and pages use, whatever its model's own parameters are. */
export interface ItemDescription {
  /** Every skill that bears on it. */
  readonly links: readonly SkillLink[];
  /** Those of them that make its row of the Q-matrix. */
  readonly needs: readonly SkillLink[];
  /** It is null where a skill is either mastered or not. */
  readonly slope: number | null;
  readonly guess: number;
  readonly slip: number;
  /** The passage or the like that it shares with others, and how far its effect spreads. */
  readonly bundle?: { readonly id: string; readonly spread: number };
  /** The standard error of its log-odds, where the fit measured one. */
  readonly error?: number;
}

export interface SkillLink {
  readonly skill: number;
  /** On the scale of the students' levels. */
  readonly difficulty: number;
  /** Its entry in `itemEmbeddings`. */
  readonly embedding: number;
  /** Where the skills were learned: how far it is open, and the chance that the item needs it. */
  readonly gate?: number;
  readonly confidence?: number;
}

/** Skill levels, row by row: students × skills. */
export interface SkillEstimates {
  readonly estimate: Float32Array;
  /** The lower end of the 90% interval. */
  readonly low: Float32Array;
  /** The upper end of the 90% interval. */
  readonly high: Float32Array;
}

/** How a fit went. It holds no times, so that the same fit gives the same bytes. */
export interface TrainingSummary extends StoredNotices {
  readonly seed: number;
  /** Passes over the responses. */
  readonly epochs: number;
  readonly converged: boolean;
  /** Whether the skills came from a Q-matrix that the user gave. */
  readonly expertQ: boolean;
  /** Log loss on answers that were left out, or null with too few answers to leave any out. */
  readonly heldOut: HeldOutFit | null;
  /** What it takes to set that loss beside another fit's. */
  readonly judged?: JudgedAnswers;
  /** Whether an earlier release fitted it, in a way that has since been improved on. */
  readonly outdated?: boolean;
}

export interface HeldOutFit {
  readonly responses: number;
  readonly logLoss: number;
  /** The same measure for a model that knows only each item's pass rate. */
  readonly itemMeansLogLoss: number;
}

export interface JudgedAnswers {
  /** A checksum of the held-out answers. Fits can be compared only if theirs are equal. */
  readonly answers: number;
  /** For each cluster of students, the weight of its held-out answers, and their summed loss. */
  readonly weights: readonly number[];
  readonly losses: readonly number[];
}

/** What an estimator hands back, from which `fit` makes the model. */
export type Fitted<M extends SkillModel> =
  & Omit<M, "method" | "training">
  & Omit<TrainingSummary, "seed" | "epochs" | "expertQ" | "warnings">;

/** The tables are students × skills, in the order of `studentIds` and the model's `skills`. */
export interface Scores extends SkillEstimates, Noticed {
  readonly studentIds: readonly string[];
  /** For each student, the expected share of the marks on all of the model's items. */
  readonly overall: Float32Array;
  /** For a test, the marks that each earned, and those of the questions that they were set. */
  readonly marks?: Float32Array;
  readonly outOf?: Float32Array;
  /** With partial credit, each student's expected total of marks on those items. */
  readonly expectedMarks?: Float32Array;
  /** For an anchored model, the expected share of the marks on the anchor's items, for any form. */
  readonly anchorScore?: Float32Array;
}

export interface Predictions extends Noticed {
  /** P(correct), or with partial credit P(full marks), in the order of the pairs. */
  readonly probabilities: Float64Array;
  /** With partial credit, each pair's expected mark. It is NaN for an unknown item. */
  readonly expectedMarks?: Float64Array;
}

export function emptyEstimates(size: number): SkillEstimates {
  return {
    estimate: new Float32Array(size),
    low: new Float32Array(size),
    high: new Float32Array(size),
  };
}

/** Whether it is a model of a test with partial credit. */
export function hasSteps(model: SkillModel): model is TestModel & { steps: ScoreCategories } {
  return "steps" in model && model.steps !== undefined;
}
