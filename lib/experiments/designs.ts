import { InputError } from "../errors.ts";

/** β is uniform on [1, 1 + width], and θ on the same range moved up by `offset`. */
export interface Bounds {
  readonly width: number;
  readonly offset: number;
}

export type Range = readonly [low: number, high: number];

/** How many skills there are, and how many of them an item needs. */
export interface Domain {
  readonly skills: number;
  /** The fewest and the most skills that an item needs. All of them where absent. */
  readonly active?: Range;
  /** The chance that a student lacks a skill, and so fails every item that needs it. */
  readonly absent?: number;
}

/** All that decides a synthetic data set, but for the seed. */
export interface Design extends Domain, Bounds {
  readonly students: number;
  readonly items: number;
  /** The share of the student × item cells that hold no answer. */
  readonly missing?: number;
}

const PAPER_SIZE = { students: 1000, items: 100 };

/** The paper prints no bounds. These give a pass rate of one half and its self-accuracies. */
export const PAPER_SETS = {
  "1a": { skills: 1, width: 11.1, offset: 0 },
  "2a": { skills: 2, width: 8.8, offset: 2.1 },
  "5a": { skills: 5, width: 9.2, offset: 4.6 },
  "10a": { skills: 10, width: 11.6, offset: 7.6 },
  "100a": { skills: 100, width: 21.9, offset: 20 },
  "2q2": { skills: 2, active: [1, 2], width: 9.2, offset: 1.2 },
  "10q3": { skills: 10, active: [1, 3], width: 9, offset: 2.1 },
  "10q5": { skills: 10, active: [1, 5], width: 12, offset: 4.1 },
  "100q5": { skills: 100, active: [1, 5], width: 9.8, offset: 3.4 },
} as const satisfies Record<string, Domain & Bounds>;

export type SetName = keyof typeof PAPER_SETS;

/** In the paper's order. */
export const SET_NAMES = Object.keys(PAPER_SETS) as readonly SetName[];

export function paperDesign(name: SetName): Design {
  if (!Object.hasOwn(PAPER_SETS, name)) {
    throw new InputError(`There is no set "${name}". The sets are ${SET_NAMES.join(", ")}.`);
  }
  return { ...PAPER_SIZE, ...PAPER_SETS[name] };
}

/** The ranges that θ and β are drawn from, in the form that `fit` takes as its `start`. */
export function parameterRanges({ width, offset }: Bounds): {
  students: [number, number];
  items: [number, number];
} {
  return { students: [1 + offset, 1 + offset + width], items: [1, 1 + width] };
}
