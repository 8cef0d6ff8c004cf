import type { Time } from "../attempts/seconds.ts";
import type { ItemWithSkills } from "../models/learning/types.ts";
import type { Posterior } from "../models/test/posterior.ts";
import type { TestModel } from "../models/model.ts";
import { checkWhole, InputError } from "../text/errors.ts";

export const GOALS = ["measure", "practise", "review"] as const;
export const USUAL_CHANCE = 0.7;
export const USUAL_COUNT = 5;

export interface NextOptions {
  /**
   * `measure` learns most about the student, and `practise` works on a weak skill. A model of learning
   * defaults to `practise` and the others to `measure`. `review` keeps to skills that have faded.
   */
  readonly goal?: (typeof GOALS)[number];
  /** `practise`: the chance of success to aim for. The default is 0.7. */
  readonly chance?: number;
  /** Only items that need this skill, judged by it alone. */
  readonly skill?: string;
  /** The most items to suggest. The default is 5. */
  readonly count?: number;
  /** Whether items that the student has answered may be asked again. */
  readonly repeat?: boolean;
  /** The items to choose from, of which a new one comes with its skills. The default is all of the model's. */
  readonly among?: readonly (string | ItemWithSkills)[];
  /** For a model of learning: when they will be asked. The default is just after the last answer. */
  readonly time?: Time;
  /** For a model of learning: the chance from which a skill is mastered, in place of the model's. */
  readonly mastery?: number;
}

export interface Suggestion {
  readonly item: string;
  /** The student's chance of a right answer. */
  readonly chance: number;
  /** The skill that the item measures best, or practises. */
  readonly skill: string;
  /** Whether the student has answered it before. */
  readonly answered: boolean;
  /** Why this item, in a sentence. */
  readonly reason: string;
  /** With partial credit, the mark that they can expect. `chance` is then that of full marks. */
  readonly expectedMark?: number;
  /** For a model of learning: whether the skill is being learned, has faded, or is mastered. */
  readonly kind?: "practise" | "review" | "extend";
}

export function checkNextOptions({ goal, chance = USUAL_CHANCE, count }: NextOptions): void {
  checkWhole("The count", count, 1);
  if (goal !== undefined && !GOALS.includes(goal)) {
    throw new InputError(`The goal is ${GOALS.join(" or ")}, not "${goal}".`);
  }
  if (!(chance > 0 && chance < 1)) {
    throw new InputError(`The chance must lie between 0 and 1, not ${chance}.`);
  }
}

/** What a strategy chooses from. The posterior has just drawn the student. */
export interface Choice {
  readonly model: TestModel;
  readonly posterior: Posterior;
  readonly candidates: readonly number[];
  /** For each of the model's items, the skills that it needs. */
  readonly needs: readonly (readonly number[])[];
  /** The skills that count. */
  readonly skills: readonly number[];
  readonly count: number;
}

/** A suggestion, by positions in the model. */
export interface Chosen {
  readonly item: number;
  readonly skill: number;
  readonly chance: number;
  readonly reason: string;
  readonly kind?: Suggestion["kind"];
}
