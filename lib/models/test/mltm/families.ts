// The two estimators share one form of model, and differ in what they know of a student.
import { stepsAt } from "../../../attempts/views/steps.ts";
import { mean } from "../../../statistics/moments.ts";
import { sigmoid } from "../../../wasm/exact-math.ts";
import type { ItemParameters } from "../../../wasm/parameters.ts";
import { summarised } from "../../answer-summary.ts";
import { emptyEstimates, type ItemDescription } from "../../model.ts";
import { chancesGiven } from "../chances.ts";
import type { TestFamily } from "../family.ts";
import { answersIn, NO_ANSWERS } from "../records.ts";
import { checkModel } from "./check.ts";
import { isNeed, itemAt, type Link, linksWhere, unpackItems } from "./links.ts";
import type { MltmModel } from "./model.ts";
import { shareStopped, skillCorrelation, spreadOf } from "./population.ts";
import { floorEstimates, mltmPosterior, summaryItems, writeEstimates } from "./posterior.ts";

const MLTM: TestFamily<MltmModel> = {
  posterior: mltmPosterior,
  levels({ skills, openIntervals }, moments) {
    const levels = emptyEstimates(skills.length);
    writeEstimates(moments, levels, 0);
    floorEstimates(levels, openIntervals);
    return levels;
  },
  items: (model) => describedItems(model, isNeed),
  population({ population }, skill, group = -1) {
    const own = population.groups?.[group] ?? population;
    return { mean: own.mean[skill], spread: spreadOf(own, skill) };
  },
  correlation: ({ population }, first, second) => skillCorrelation(population, first, second),
  shareStopped({ items, population }, item, skill) {
    const { links, slope } = itemAt(items, item);
    return shareStopped(population, links.find((link) => link.skill === skill)!, slope);
  },
  anchorItems: ({ items, anchor }) =>
    anchor && summaryItems(anchor).map((item) => items.slope.length + item),
  check: checkModel,
};

/** A student is a posterior. */
export const MARGINAL: TestFamily<MltmModel> = {
  ...MLTM,
  chances(model, student, items) {
    const byFit = [model, ...model.companions ?? []]
      .map((fit) => chancesGiven(mltmPosterior(fit), ...answersIn(model, student), items));
    return items.map((_, at) => mean(byFit.map((chances) => chances[at])));
  },
};

/** A student is a point. As in the paper, a half-open gate is in the embedding but is no need. */
export const JOINT: TestFamily<MltmModel> = {
  ...MLTM,
  items: (model) => describedItems(model, ({ gate }) => gate >= 1, true),
  chances: (model, student, items) =>
    items.map((item) =>
      student >= 0
        ? pointStepChances(model, student, item).at(-1)!
        : summarised(model, "passRates")[item]
    ),
  stepChances(model, student, items) {
    if (student >= 0) return items.map((item) => pointStepChances(model, student, item));
    const stranger = mltmPosterior(model).draw(NO_ANSWERS, 0);
    return items.map((item) => stranger.stepChances(item));
  },
};

function describedItems(
  { items }: MltmModel,
  isNeeded: (link: Link) => boolean,
  embedsAll = false,
): ItemDescription[] {
  return unpackItems(items).map((item) => {
    const needed = linksWhere(item.links, isNeeded);
    const links = item.links.map((link) => ({
      ...link,
      embedding: embedsAll
        ? link.difficulty
        : needed.includes(link)
        ? Math.max(1, link.difficulty)
        : 0,
    }));
    return {
      ...item,
      links,
      needs: links.filter((_, at) => needed.includes(item.links[at])),
      error: item.slope * Math.min(...links.map((link) => link.difficultySpread), 1),
    };
  });
}

function pointStepChances(model: MltmModel, student: number, item: number): number[] {
  const { steps, items, skills, students } = model;
  const levels = students.estimate.subarray(student * skills.length);
  let chance = 1;
  return stepsAt(steps, item).map((step) =>
    chance *= pointChance(steps?.items ?? items, step, levels)
  );
}

/** P = Π_k [σ(θ_k − β_k) · gate(β_k) · gate(θ_k) + 1 − gate(β_k)]: the paper's formula. */
function pointChance(items: ItemParameters, item: number, levels: Float32Array): number {
  let product = 1;
  for (let link = items.firstLink[item]; link < items.firstLink[item + 1]; link++) {
    const level = levels[items.skill[link]];
    const pass = sigmoid(level - items.difficulty[link]) * Math.min(level, 1);
    product *= 1 - items.gate[link] * (1 - pass);
  }
  return product;
}
