import type { ScoreCategories } from "../../../attempts/views/steps.ts";
import type { ItemParameters, Population } from "../../../wasm/parameters.ts";
import type { FitOptions } from "../../fit-options.ts";
import type { AnchorTest, TestModel } from "../../model.ts";
import type { Fitted } from "../../model.ts";

export type { ItemParameters, Population };

/** The Q-gated MLTM, as `marginal` and `joint` both leave it. */
export interface MltmModel extends TestModel {
  readonly items: ItemParameters;
  readonly population: Population;
  /** With partial credit, what predicts. `items` then describes each item's full marks. */
  readonly steps?: Steps;
  readonly anchor?: AnchorTest & Pick<MltmModel, "items" | "steps">;
  /** Whether an interval may reach below 1, where the levels start. Otherwise it is cut off there. */
  readonly openIntervals?: boolean;
  /**
   * Fits with other numbers of skills, whose chances are averaged with this one's. Where the answers
   * do not settle the number, the average predicts better than any one (Hoeting and others, 1999).
   */
  readonly companions?: readonly Pick<MltmModel, "items" | "population">[];
}

/** Each step of an item's marks is an item of its own, which needs the same skills. */
export interface Steps extends ScoreCategories {
  readonly items: ItemParameters;
}

/** The part of a model that is found by fitting. */
export type Estimate = Omit<Fitted<MltmModel>, "skills" | "responses">;

/** `checkFitOptions` has refused an anchor of any other family. */
export function anchorIn({ anchor }: FitOptions): MltmModel | undefined {
  return anchor as MltmModel | undefined;
}
