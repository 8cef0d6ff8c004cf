import { stepsAt } from "../../../attempts/views/steps.ts";
import { checkTables } from "../../file/check-tables.ts";
import { memoised } from "../../memoised.ts";
import type { ItemDescription, SkillEstimates } from "../../model.ts";
import type { TestFamily } from "../family.ts";
import { Posterior } from "../posterior.ts";
import { type DinaModel, MOST_DINA_SKILLS, shareWith } from "./model.ts";
import { DinaSampler } from "./sampler.ts";

/** A 90% interval leaves out a state that is less likely than this. */
const TAIL = 0.05;

/** A level is 1 for a skill that is mastered and 0 otherwise, so its estimate is the chance of mastery. */
export const DINA: TestFamily<DinaModel> = {
  posterior: /* @__PURE__ */ memoised((model: DinaModel) =>
    new Posterior(new DinaSampler(model), true, model.steps)
  ),
  levels: (_, moments) => levelsFrom(moments.filter((_, at) => at % 4 === 0)),
  levelVariance: ({ estimate }) => estimate * (1 - estimate),
  items: (model) => model.responses.itemIds.map((_, item) => describeItem(model, item)),
  population({ profiles }, skill) {
    const mean = shareWith(profiles, 1 << skill);
    return { mean, spread: Math.sqrt(Math.max(0, mean * (1 - mean))) };
  },
  correlation(model, first, second) {
    const [a, b] = [first, second].map((skill) => DINA.population(model, skill));
    const both = shareWith(model.profiles, 1 << first | 1 << second);
    return (both - a.mean * b.mean) / (a.spread * b.spread || 1);
  },
  shareStopped(model, item, skill) {
    const { guess, slip } = describeItem(model, item);
    return (1 - guess - slip) * (1 - shareWith(model.profiles, 1 << skill));
  },
  check(model) {
    const { skills, steps, responses, needs, guess, slip, profiles } = model;
    if (skills.length > MOST_DINA_SKILLS) throw new Error("it has too many skills");
    const count = steps ? steps.threshold.length : responses.itemIds.length;
    checkTables(model, ["guess", "slip"], count);
    checkTables(model, ["profiles"], 2 ** skills.length);
    const isSound = needs.length === count && needs.every((own) => own < profiles.length) &&
      [guess, slip, profiles].every((shares) => shares.every((share) => share > 0 && share < 1));
    if (!isSound) throw new Error("its parameters are out of range");
  },
};

export function levelsFrom(estimate: Float32Array): SkillEstimates {
  return {
    estimate,
    low: estimate.map((chance) => chance >= 1 - TAIL ? chance : 0),
    high: estimate.map((chance) => chance <= TAIL ? chance : 1),
  };
}

/** With partial credit, it speaks of full marks. */
function describeItem(
  { skills, steps, needs, guess, slip }: DinaModel,
  item: number,
): ItemDescription {
  const own = stepsAt(steps, item);
  const links = [...skills.keys()].filter((skill) => needs[own[0]] >> skill & 1)
    .map((skill) => ({ skill, difficulty: 1, embedding: 1 }));
  return {
    links,
    needs: links,
    slope: null,
    guess: own.reduce((all, step) => all * guess[step], 1),
    slip: 1 - own.reduce((all, step) => all * (1 - slip[step]), 1),
  };
}
