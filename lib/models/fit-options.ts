import type { QMatrix } from "../attempts/types.ts";
import { FIT_INPUTS, FIT_SETTINGS } from "../settings/fitting.ts";
import { checkMethod, checkSettings, type ValuesOf } from "../settings/setting.ts";
import { InputError } from "../text/errors.ts";
import type { Trial } from "./held-out/skill-count.ts";
import type { SkillModel } from "./model.ts";

type Range = readonly [low: number, high: number];

export interface FitOptions extends ValuesOf<typeof FIT_SETTINGS> {
  /** Fixes which skills each item needs, and names them. */
  readonly q?: QMatrix;
  /** `marginal`: holds the items that this model also has at its values, to share its scale. `tracing` goes on from it. */
  readonly anchor?: SkillModel;
  /** `joint`: the ranges of a uniform start, where they are known. */
  readonly start?: { readonly students: Range; readonly items: Range };
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: FitProgress) => void;
}

/** For the library's own experiments, which look at a model and not at what it says of itself. */
export interface EstimatorOptions extends FitOptions {
  /** Leaves out the further fits that only judge a model of a given size. The model is the same. */
  readonly skipsChecks?: boolean;
  /** `marginal`: changes to the search for the number of skills, and a listener to it. */
  readonly search?: {
    /** The counts to try, rising. */
    readonly candidates?: readonly number[];
    readonly runs?: number;
    readonly seed?: number;
    readonly onTrial?: (trial: Trial) => void;
  };
}

export interface FitProgress {
  /** What is being done, in a few words. */
  readonly stage: string;
  /** Passes over the responses so far. */
  readonly epoch: number;
  /** Roughly how much of the work is done, from 0 to 1. */
  readonly fraction: number;
  /** The latest log loss: on held-out answers for `joint`, on the fitted ones for `marginal`. */
  readonly loss: number;
}

export function checkFitOptions(options: FitOptions): void {
  const { skills, q, anchor, start } = options;
  checkSettings(FIT_SETTINGS, options);
  checkMethod(FIT_INPUTS, options);
  for (const [source, given] of Object.entries({ "Q-matrix": q, anchor })) {
    const count = given?.skills.length;
    if (count !== undefined && typeof skills === "number" && skills !== count) {
      throw new InputError(`The ${source} has ${count} skills, so the fit cannot have ${skills}.`);
    }
  }
  if (anchor && anchor.method !== options.method) {
    throw new InputError(
      `The earlier model is ${anchor.method}. Anchoring needs the same method for both, marginal or tracing.`,
    );
  }
  if (start && options.method !== "joint") throw new InputError("Only a joint fit takes a start.");
  if (start && ![...start.students, ...start.items].every((end) => end >= 0 && end <= 100)) {
    throw new InputError("The ranges of the start must lie between 0 and 100.");
  }
}
