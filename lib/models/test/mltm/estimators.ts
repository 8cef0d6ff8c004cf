// What the MLTM's two estimators do alike: they take a test's answers, in no order.
import type { Attempts } from "../../../attempts/types.ts";
import { positionsIn, sortResponses } from "../../../attempts/views/records.ts";
import type { Estimator } from "../../estimator.ts";
import type { FitOptions } from "../../fit-options.ts";
import type { Fitted } from "../../model.ts";
import { layoutOf } from "../layout.ts";
import { checkCapacity, jointFootprint, marginalFootprint } from "./capacity.ts";
import { fitJoint, JOINT_DEFAULT_SKILLS } from "./joint/fit.ts";
import { unpackItems } from "./links.ts";
import { fitMarginal } from "./marginal/fit.ts";
import { anchorIn, type MltmModel } from "./model.ts";
import { fitMarks } from "./partial-credit.ts";

export const estimateMarginal: Estimator<MltmModel> = (attempts, options, monitor) =>
  fitTest(attempts, options, (steps, options) => {
    checkCapacity(steps, options, marginalFootprint, 1);
    return fitMarginal(
      steps,
      layoutOf(attempts, options.bundles, bundlesOf(anchorIn(options))),
      options,
      monitor,
    );
  });

export const estimateJoint: Estimator<MltmModel> = (attempts, options, monitor) =>
  fitTest(attempts, options, (steps, options) => {
    checkCapacity(steps, options, jointFootprint, JOINT_DEFAULT_SKILLS);
    return fitJoint(steps, options, monitor);
  });

async function fitTest(
  attempts: Attempts,
  options: FitOptions,
  fitSteps: Parameters<typeof fitMarks>[2],
): Promise<Fitted<MltmModel>> {
  const [anchor, { q }] = [anchorIn(options), options];
  const responses = sortResponses(attempts);
  const estimate = await fitMarks(responses, options, fitSteps);
  const skills = (anchor ?? q)?.skills ??
    Array.from(estimate.population.mean, (_, skill) => `Skill ${skill + 1}`);
  return { skills, responses, ...estimate, ...anchor && { anchor: anchorTest(anchor, responses) } };
}

function anchorTest(earlier: MltmModel, { itemIds }: Attempts): MltmModel["anchor"] {
  const { items, steps } = earlier.anchor ?? earlier;
  const { fullMarks } = earlier.anchor ?? earlier.responses;
  const positions = positionsIn(earlier.responses.itemIds, itemIds);
  return {
    items,
    ...steps && { steps },
    ...fullMarks && { fullMarks },
    fixedItems: [...itemIds.keys()].filter((item) => positions[item] >= 0),
  };
}

/** From each of a model's items that is in a bundle, to the bundle's id. */
function bundlesOf(model: MltmModel | undefined): Map<string, string> | undefined {
  return model?.items.bundles && new Map(
    unpackItems(model.items).flatMap(({ bundle }, item) =>
      bundle ? [[model.responses.itemIds[item], bundle.id]] : []
    ),
  );
}
