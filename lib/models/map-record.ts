// How a model came by its skill map, where a search had a say in it. It is plain JSON.
import type { QMatrix } from "../attempts/types.ts";

/** What a map or a change rests on: who gets which items right, when they meet them, or their text. */
export type Basis = "outcomes" | "order" | "wording";

/** Skills and items go by number. */
export interface Change {
  readonly kind: "merge" | "split" | "move" | "link" | "unlink" | "place";
  readonly basis: Basis;
  /** The skills that the items leave, and those that they join. A split's are new. */
  readonly from: readonly number[];
  readonly to: readonly number[];
  readonly items: readonly number[];
  /** In a split, each item joins one skill: the one at this position in `to`. */
  readonly part?: readonly number[];
}

/** How much lower the log loss is on the same held-out answers. */
export interface LossGain {
  readonly answers: number;
  readonly gain: number;
  readonly error: number;
  /** Whether it is more than luck explains. */
  readonly isClear: boolean;
}

/** Its evidence is from students who had no part in proposing it, on the answers that it bears on. */
export interface TestedChange extends Change {
  readonly evidence: LossGain;
}

/** Changes to a map, in the order in which they apply. `skills` also names the parts of splits. */
export interface ChangeList extends Pick<QMatrix, "skills" | "needs"> {
  readonly changes: readonly TestedChange[];
}

export interface RankedMap {
  readonly name: string;
  readonly skills: number;
  /** The items to which it gives a skill. */
  readonly items: number;
  /** On the same held-out students for all, with the error of its difference from the lowest. */
  readonly logLoss?: number;
  readonly error?: number;
  readonly isTaken: boolean;
}

export interface MapRecord {
  /** For a map that was searched for. It has no `basis` if none beat one skill, or students were too few. */
  readonly found?: {
    readonly basis: readonly Basis[];
    /** The counts of skills that predicted about as well, where the count was searched for. */
    readonly range?: readonly [low: number, high: number];
    /** Items with too few answers, and those of them that their wording placed. */
    readonly unplaced: readonly number[];
    readonly byWording: readonly number[];
    /** For each skill, its most typical items. */
    readonly typical: readonly (readonly number[])[];
    readonly isTooFew?: boolean;
  };
  /** For a file with several maps, best first. */
  readonly ranking?: readonly RankedMap[];
  /** For a map that was to be mended, as it was given. */
  readonly mending?: ChangeList & { readonly isApplied: boolean; readonly isTooFew?: boolean };
  /** Over the given map if it was mended, or else over one skill. These students chose nothing. */
  readonly judged?: LossGain & { readonly logLoss: number };
}
