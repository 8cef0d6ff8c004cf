import type { Time } from "../attempts/seconds.ts";
import type { ItemWithSkills } from "../models/learning/types.ts";
import type { Posterior } from "../models/test/posterior.ts";
import type { TestModel } from "../models/model.ts";
import type { NEXT_SETTINGS } from "../settings/review.ts";
import type { ValuesOf } from "../settings/setting.ts";

export const USUAL_CHANCE = 0.7;
export const USUAL_COUNT = 5;

export interface NextOptions extends ValuesOf<typeof NEXT_SETTINGS> {
  /** The items to choose from, of which a new one comes with its skills. The default is all of the model's. */
  readonly among?: readonly (string | ItemWithSkills)[];
  /** For a model of learning: when they will be asked. The default is just after the last answer. */
  readonly time?: Time;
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
