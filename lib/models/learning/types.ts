// What a model of learning supplies, and what it is given. All else is written once, in this folder.
import type { Notice } from "../../notices/notice.ts";
import type { FitOptions } from "../fit-options.ts";
import type { Monitor } from "../monitor.ts";

/** A level is this plus the log-odds of passing the skill, so that it is positive like an embedding. */
export const EVEN_LEVEL = 10;

/**
 * A skill's chance is taken this long after the student's last answer, so that what is gone in
 * minutes does not count: in seconds, or for a model fitted without times, in answers on other skills.
 */
export const PAUSE = { seconds: 3600, answers: 10 } as const;

/** Items and skills go by the model's numbers. One past the last, or higher, is new to the model. */
export interface Question {
  readonly item: number;
  /** One or more, each once. */
  readonly skills: readonly number[];
}

/** The same by id and names. */
export interface ItemWithSkills {
  readonly item: string;
  readonly skills: readonly string[];
}

/** An estimate with its 90% interval. */
export interface Bounded {
  readonly estimate: number;
  readonly low: number;
  readonly high: number;
}

/**
 * One student, followed answer by answer. Every call takes constant time, whatever the history.
 * A `time` is in seconds. Where it is absent, or before the last answer's, no time has passed.
 */
export interface LiveStudent {
  /** P(correct), were the question asked next. */
  chance(question: Question, time?: number): number;
  /** Takes in the share of the marks that an answer earned, and returns what was expected of it. */
  answer(question: Question, credit: number, time?: number): number;
  /** A quicker `answer`, after which its skills are not to be read until one short of full marks. */
  skim?(question: Question, credit: number, time?: number): number;
  /** A later `time` gives what will probably be kept without practice. */
  level(skill: number, time?: number): Bounded;
  /** The share of the skill's items that they would get right after the `PAUSE`, or at a later `time`. */
  skillChance(skill: number, time?: number): Bounded;
  /** For what-if questions: its answers leave this student unchanged. */
  copy(): LiveStudent;
  /** Finite numbers, from which `Tracer.student` makes the same student. */
  save(): number[];
}

/** How many items and skills a model knows. */
export interface Sizes {
  readonly items: number;
  readonly skills: number;
}

/** Each student's answers in the order given. Student s has those from `first[s]` up to `first[s + 1]`. */
export interface Sequences extends Sizes {
  readonly first: Uint32Array;
  readonly item: Uint32Array;
  /** For each answer, a position in `skillSets`, none of which is empty. */
  readonly skillSet: Uint32Array;
  readonly skillSets: readonly (readonly number[])[];
  /** For each item that the model knows, the set that most of its answers have. */
  readonly usualSet: Uint32Array;
  /** 1 for full marks. `credit` has the share of the marks, where some answers earned a part. */
  readonly correct: Uint8Array;
  readonly credit?: Float32Array;
  readonly time?: Float64Array;
  readonly weight?: Float32Array;
}

/** How an item's chance follows the level: the fields of that name in `ItemDescription`. */
export interface ItemShape {
  readonly slope: number;
  readonly guess: number;
  readonly slip: number;
}

/** `Learned` is plain data and typed arrays, which the model file stores by name. */
export interface Tracer<Learned> {
  /** A student with no answers, or the one that was `saved` under the same parameters. */
  student(learned: Learned, saved?: readonly number[]): LiveStudent;
  /** What a student saved in version 1, as they would save it now. */
  fromVersion1?(learned: Learned, saved: readonly number[]): readonly number[];
  /** Throws the cause if parameters from a file cannot be used. */
  check(learned: Learned, sizes: Sizes): void;
  /** Where absent, every item has slope 1 and no guess or slip. */
  shape?(learned: Learned, question: Question): ItemShape;

  /** Each skill's own parameters, by their usual names, for export. */
  parameters?(learned: Learned): Record<string, ArrayLike<number>>;
}

/** The model that a refit starts from. Its skills have the same numbers. */
export interface Earlier<Learned> {
  readonly learned: Learned;
  /** For each item, its number there, or −1. */
  readonly itemOf: Int32Array;
}

/** `isHeldOut` has a 1 for each student set aside, and none at all in a very small class. */
export type Trainer<Learned> = (
  log: Sequences,
  isHeldOut: Uint8Array,
  options: FitOptions,
  monitor: Monitor,
  earlier?: Earlier<Learned>,
) => Promise<Trained<Learned>>;

export interface Trained<Learned> {
  /** Fitted on every student. */
  readonly learned: Learned;
  /** What a fit without the held-out students expected of each of their answers, in the log's order. */
  readonly heldOutChances: ArrayLike<number>;
  readonly converged: boolean;
  readonly notices?: readonly Notice[];
}
