import type { Part } from "./sample.ts";
import type { Draft } from "./train.ts";

export interface Outcome {
  readonly draft: Draft;
  readonly converged: boolean;
}

/** A way to fit a settled number of skills to a cohort: by chains, or by quadrature. */
export interface Fitter {
  /** A quick fit from a fresh start. If it `isUncounted`, its epochs are left out of the model's. */
  roughly(part: Part, isUncounted: boolean): Promise<Draft>;
  /** The fit to all the answers, from a rough one. */
  fully(start: Draft): Promise<Outcome>;
}
