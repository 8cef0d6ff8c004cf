// What the MLTM's two estimators do alike: they take a test's answers, in no order.
import type { Attempts } from "../../../attempts/types.ts";
import { positionsIn, recordsOf, sortResponses } from "../../../attempts/views/records.ts";
import type { Estimator } from "../../estimator.ts";
import type { EstimatorOptions, FitOptions } from "../../fit-options.ts";
import type { Fitted, TimeLimit } from "../../model.ts";
import { layoutOf } from "../layout.ts";
import { unreachedNotices, withoutUnreached } from "../time-limit.ts";
import { checkCapacity, jointFootprint, marginalFootprint } from "./capacity.ts";
import { fitJoint, JOINT_DEFAULT_SKILLS } from "./joint/fit.ts";
import { unpackItems } from "./links.ts";
import { fitMarginal } from "./marginal/fit.ts";
import { findTimeLimit } from "./marginal/timed.ts";
import { anchorIn, type MltmModel } from "./model.ts";
import { fitMarks } from "./partial-credit.ts";
import { floorEstimates, mltmPosterior, writeEstimates } from "./posterior.ts";

const SHORT_FIT_EPOCHS = 200;

export const estimateMarginal: Estimator<MltmModel> = async (attempts, options, monitor) => {
  const layout = layoutOf(attempts, options.bundles, bundlesOf(anchorIn(options)));
  const fitWith = (
    responses: Attempts,
    own: EstimatorOptions,
    hasAllBundles = layout.hasAllBundles,
  ): Promise<Fitted<MltmModel>> =>
    fitTest(responses, own, (steps, own) => {
      checkCapacity(steps, own, marginalFootprint, 1);
      return fitMarginal(steps, { ...layout, hasAllBundles }, own, monitor);
    });
  const responses = sortResponses(attempts);
  // Like the count of skills, which it bears on, the time limit does not depend on the seed.
  const { pure, threads, untimed } = options;
  const oneSkill = { pure, threads, skills: 1, epochs: SHORT_FIT_EPOCHS, skipsChecks: true };
  const timed = !untimed &&
    await findTimeLimit(responses, layout, (own) => fitWith(own, oneSkill, false));
  if (!timed) return await fitWith(responses, options);
  return withTimeLimit(await fitWith(timed.weighted, options), responses, timed.timeLimit);
};

/** The items were fitted to how likely each answer was reached. For a student it counts, or it does not. */
function withTimeLimit(
  fitted: Fitted<MltmModel>,
  given: Attempts,
  timeLimit: TimeLimit,
): Fitted<MltmModel> {
  const posterior = mltmPosterior(fitted);
  const responses = withoutUnreached(posterior, given, timeLimit);
  const records = { ...recordsOf(responses), group: undefined };
  const changed = responses.student.filter((_, at) =>
    responses.weight![at] !== fitted.responses.weight![at]
  );
  for (const student of new Set(changed)) {
    writeEstimates(
      posterior.draw(records, student).moments(),
      fitted.students,
      student * fitted.skills.length,
    );
  }
  floorEstimates(fitted.students, true);
  const notices = [...fitted.notices ?? [], ...unreachedNotices(given, responses)];
  return { ...fitted, responses, timeLimit, notices };
}

export const estimateJoint: Estimator<MltmModel> = (attempts, options, monitor) =>
  fitTest(sortResponses(attempts), options, (steps, options) => {
    checkCapacity(steps, options, jointFootprint, JOINT_DEFAULT_SKILLS);
    return fitJoint(steps, options, monitor);
  });

/** `responses` must be sorted. */
async function fitTest(
  responses: Attempts,
  options: FitOptions,
  fitSteps: Parameters<typeof fitMarks>[2],
): Promise<Fitted<MltmModel>> {
  const [anchor, { q }] = [anchorIn(options), options];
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
