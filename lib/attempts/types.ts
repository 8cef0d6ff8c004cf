/** Pairs of a student and an item, as parallel arrays. Ids are text: `007` and `7` differ. */
export interface Pairs {
  readonly studentIds: readonly string[];
  readonly itemIds: readonly string[];
  /** For each pair, a position in `studentIds`. */
  readonly student: Uint32Array;
  /** For each pair, a position in `itemIds`. */
  readonly item: Uint32Array;
}

/** Right and wrong answers. A pair may occur more than once. */
export interface Responses extends Pairs {
  /** For each pair, 1 if the answer was right and 0 if it was wrong. */
  readonly correct: Uint8Array;
  /** How much each response counts in a fit; 1 where absent. */
  readonly weight?: Float32Array;
}

/**
 * Answers with all else that their file said. Each part is absent where the file has none, so a
 * plain test costs no more than its `Responses`. A model takes the view that it needs.
 */
export interface Attempts extends Responses {
  /** For each pair, a number that rises within a student. Ties, and all without it, go by position. */
  readonly order?: Uint32Array | Float64Array;
  /** For each pair, seconds since 1970 or since any other origin that the student's share. */
  readonly time?: Float64Array;
  /** For each pair, the share of the item's marks that it earned, where some earned a part. */
  readonly credit?: Float32Array;
  /** For each item, its full marks. Present with `credit`, or where they differ. */
  readonly fullMarks?: Float32Array;
  /** For each pair, a position in its item's `options`, or `NO_OPTION` for a blank. */
  readonly option?: Uint16Array;
  /** For each item, the choices that students made or that its key names. Present with `option`. */
  readonly options?: readonly ItemOptions[];
  /** For each pair, a position in `skillSets`. Rows of one item may differ. */
  readonly skillSet?: Uint32Array;
  /** Each combination of skills that a row names, as positions in `skillIds`. It may be empty. */
  readonly skillSets?: readonly (readonly number[])[];
  readonly skillIds?: readonly string[];
  /** For each pair, a position in `quizIds`, where the answers are those of several quizzes. */
  readonly quiz?: Uint16Array;
  /** In the order in which they were sat. */
  readonly quizIds?: readonly string[];
  /** For each item, the passage or other bundle that it shares with others. */
  readonly bundles?: readonly (string | undefined)[];
  /** For each student, a position in `groupIds`, or `NO_GROUP`. The first group is the reference. */
  readonly group?: Uint16Array;
  readonly groupIds?: readonly string[];
  /** For each student, how much of the population they stand for. It adds no evidence about them. */
  readonly samplingWeight?: Float32Array;
  /** For each student, the name that stood beside their id. */
  readonly studentNames?: readonly string[];
  /** In a test, the questions that students left blank. They are no responses, and earn no marks. */
  readonly blanks?: Blanks;
  /** How many repeated answers to an item the reading left out. */
  readonly repeatsLeftOut?: number;
}

/** Pairs of a student and an item. */
export interface Blanks extends Pick<Pairs, "student" | "item"> {
  /** 1 where the question was set, and 0 where it may never have been asked. */
  readonly isSure: Uint8Array;
}

export const NO_OPTION = 0xffff;
export const NO_GROUP = 0xffff;

export interface ItemOptions {
  readonly names: readonly string[];
  /** The right ones, as positions in `names`. */
  readonly key: readonly number[];
}

/** Which skills each item needs. */
export interface QMatrix {
  readonly itemIds: readonly string[];
  readonly skills: readonly string[];
  /** For each item, its skills as positions in `skills`. */
  readonly needs: readonly (readonly number[])[];
}
