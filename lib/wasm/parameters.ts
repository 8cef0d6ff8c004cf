// The parameters that the marginal model's kernels read and learn.

/**
 * P(correct) = guess + (1 − guess − slip) · Π [1 − gate · σ(−slope · (θ − difficulty))], over an
 * item's links to skills. Item i has the links from `firstLink[i]` up to `firstLink[i + 1]`.
 */
export interface ItemParameters {
  /** items + 1 */
  readonly firstLink: Uint32Array;
  /** links: a position in `skills` */
  readonly skill: Uint32Array;
  /** links: in (0, 1]. A weak link helps predictions without being part of the Q-matrix. */
  readonly gate: Float32Array;
  /** links: on the scale of the students' estimates */
  readonly difficulty: Float32Array;
  /** links: the uncertainty in `difficulty` that predictions average over */
  readonly difficultySpread: Float32Array;
  /** links, where several skills were learned: the chance that the item needs the skill */
  readonly confidence?: Float32Array;
  /** items */
  readonly slope: Float32Array;
  /** items */
  readonly guess: Float32Array;
  /** items */
  readonly slip: Float32Array;
  readonly bundles?: Bundles;
}

/**
 * Sets of items that share something besides the skills, such as a passage. Each student has an
 * N(0, spread²) effect for each bundle, which is added to θ on its items (Bradlow, Wainer and Wang, 1999).
 */
export interface Bundles {
  readonly ids: readonly string[];
  /** items: a position in `ids`, or −1 for an item that stands alone */
  readonly of: Int32Array;
  /** bundles */
  readonly spread: Float32Array;
}

/**
 * Before any answer, θ = mean + general · g + Σ contrast · h + specific · z, where g, each h and each
 * skill's z are N(0, 1).
 */
export interface Population {
  /** skills */
  readonly mean: Float32Array;
  /** skills */
  readonly general: Float32Array;
  /** skills */
  readonly specific: Float32Array;
  /** [factors][skills]: further factors, whose loadings sum to 0. They let the skills form clusters. */
  readonly contrasts?: readonly Float32Array[];
  /** Each group's own, in the order of `groupIds`. The fields above are for everyone together. */
  readonly groups?: readonly Population[];
  /** Where present, records of up to about this many answers are integrated on a grid if it is small. */
  readonly gridAnswers?: number;
}

/** Of two skills' levels among students. */
export function covarianceOf(
  { general, specific, contrasts = [] }: Population,
  first: number,
  second: number,
): number {
  const own = first === second ? specific[first] * specific[first] : 0;
  return contrasts.reduce(
    (total, loadings) => total + loadings[first] * loadings[second],
    general[first] * general[second] + own,
  );
}

/** The columns of L, where L Lᵀ is the levels' covariance. */
export function choleskyColumns(population: Population): number[][] {
  const columns: number[][] = [];
  for (const axis of population.mean.keys()) {
    const left = (k: number): number =>
      columns.reduce((rest, own) => rest - own[axis] * own[k], covarianceOf(population, axis, k));
    const spread = Math.sqrt(Math.max(left(axis), 0));
    columns.push(Array.from(population.mean, (_, k) => k < axis ? 0 : left(k) / (spread || 1)));
  }
  return columns;
}
