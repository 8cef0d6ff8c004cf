// An estimator knows only right and wrong answers. This hands it the steps of marks as items.
import type { Attempts } from "../../../attempts/types.ts";
import { positionsIn } from "../../../attempts/views/records.ts";
import {
  asSteps,
  categoriesAt,
  categoriesFor,
  stepIds,
  type StepResponses,
  stepsAt,
} from "../../../attempts/views/steps.ts";
import { exp, sigmoid } from "../../../wasm/exact-math.ts";
import type { Population } from "../../../wasm/parameters.ts";
import type { FitOptions } from "../../fit-options.ts";
import { type Item, itemAt, packItems } from "./links.ts";
import { anchorIn, type Estimate, type MltmModel } from "./model.ts";
import { spreadOf } from "./population.ts";

/** In logits. Full marks are never further than this beyond an item's last step. */
const FURTHEST_SHIFT = 16;

/** Fits sorted `responses`, by steps if they or the anchor have partial credit. */
export async function fitMarks(
  responses: Attempts,
  options: FitOptions,
  fitSteps: (steps: StepResponses, options: FitOptions) => Promise<Estimate>,
): Promise<Estimate> {
  const [anchor, { q }] = [anchorIn(options), options];
  if (!responses.credit && !anchor?.steps) return await fitSteps(responses, options);
  const inAnchor = positionsIn(anchor?.responses.itemIds ?? [], responses.itemIds);
  const categories = categoriesFor(
    responses,
    (item) => inAnchor[item] < 0 ? undefined : categoriesAt(anchor!.steps, inAnchor[item]),
  );
  const steps = asSteps(responses, categories);
  const estimate = await fitSteps(steps, {
    ...options,
    q: q &&
      {
        ...q,
        itemIds: steps.itemIds,
        needs: q.needs.flatMap((needs, item) => stepsAt(categories, item).map(() => needs)),
      },
    anchor: anchor && withStepsAsItems(anchor),
  });
  const items = responses.itemIds.map((_, item) =>
    inAnchor[item] >= 0 ? itemAt(anchor!.items, inAnchor[item]) : fullMarksItem(
      stepsAt(categories, item).map((step) => itemAt(estimate.items, step)),
      estimate.population,
    )
  );
  return { ...estimate, items: packItems(items), steps: { ...categories, items: estimate.items } };
}

function withStepsAsItems({ steps, ...model }: MltmModel): MltmModel {
  const itemIds = stepIds(model.responses.itemIds, steps);
  return {
    ...model,
    items: steps?.items ?? model.items,
    responses: { ...model.responses, itemIds },
  };
}

/** One item for tables and maps: the last step, made harder until as few pass it as pass them all. */
function fullMarksItem(steps: readonly Item[], population: Population): Item {
  const last = steps.at(-1)!;
  if (steps.length === 1) return last;
  const guess = steps.reduce((product, { guess }) => product * guess, 1);
  const slip = 1 - steps.reduce((product, { slip }) => product * (1 - slip), 1);
  const shifted = (shift: number): Item => ({
    ...last,
    // Below 1 a link is too weak to be a need, and in the paper's form its value is a gate.
    links: last.links.map((link) =>
      link.difficulty < 1 ? link : { ...link, difficulty: link.difficulty + shift }
    ),
    guess,
    slip,
  });
  const target = passRate(steps, population);
  let shift = 0;
  for (let stride = FURTHEST_SHIFT / 2; stride > 0.001; stride /= 2) {
    if (passRate([shifted(shift + stride)], population) > target) shift += stride;
  }
  return shifted(shift);
}

/** The share who pass all of `items`, were each student equally far from the mean in every skill. */
function passRate(items: readonly Item[], population: Population): number {
  let [passed, total] = [0, 0];
  for (let z = -4; z <= 4; z += 0.5) {
    const density = exp(-z * z / 2);
    const level = (k: number): number => population.mean[k] + z * spreadOf(population, k);
    passed += items.reduce((chance, { links, slope, guess, slip }) => {
      const able = links.reduce(
        (product, { skill, gate, difficulty }) =>
          product * (1 - gate * sigmoid(slope * (difficulty - level(skill)))),
        1,
      );
      return chance * (guess + (1 - guess - slip) * able);
    }, density);
    total += density;
  }
  return passed / total;
}
