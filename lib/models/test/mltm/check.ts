// Each check throws a cause, worded to follow "The model file is damaged:".
import type { ItemParameters, Population } from "../../../wasm/parameters.ts";
import { checkTables } from "../../file/check-tables.ts";
import type { MltmModel, Steps } from "./model.ts";

export function checkModel(model: MltmModel): void {
  const [items, skills] = [model.responses.itemIds.length, model.skills.length];
  for (const fit of [model, ...model.companions ?? []]) {
    const own = fit === model ? skills : fit.population.mean.length;
    checkItems(fit.items, items, own);
    checkPopulation(fit.population, own);
  }
  if (model.steps) checkSteps(model.steps, items, skills);
  if (model.anchor) {
    const { items, steps } = model.anchor;
    checkItems(items, items.slope.length, skills);
    if (steps) checkSteps(steps, items.slope.length, skills);
  }
}

function checkItems(parameters: ItemParameters, items: number, skills: number): void {
  const { firstLink, skill } = parameters;
  checkTables(parameters, ["gate", "difficulty", "difficultySpread"], skill.length);
  if (parameters.confidence) checkTables(parameters, ["confidence"], skill.length);
  checkTables(parameters, ["slope", "guess", "slip"], items);
  const linksFit = firstLink[0] === 0 && firstLink[items] === skill.length &&
    parameters.slope.every((_, item) => {
      const count = firstLink[item + 1] - firstLink[item];
      return count >= 0 && count <= skills;
    }) && skill.every((position) => position >= 0 && position < skills);
  if (!linksFit) throw new Error("its links between items and skills are out of range");
  const { bundles } = parameters;
  if (!bundles) return;
  checkTables(bundles, ["spread"], bundles.ids.length);
  if (bundles.of.length !== items || !bundles.of.every((at) => at < bundles.ids.length)) {
    throw new Error("its items' bundles are out of range");
  }
}

function checkPopulation(population: Population, skills: number): void {
  for (const own of [population, ...population.groups ?? []]) {
    checkTables(own, ["mean", "general", "specific"], skills);
    const { contrasts = [] } = own;
    if (contrasts.length !== (population.contrasts?.length ?? 0)) {
      throw new Error("its groups have different factors");
    }
    checkTables(contrasts, [...contrasts.keys()], skills);
  }
}

function checkSteps(steps: Steps, items: number, skills: number): void {
  const { firstStep } = steps;
  const rises = firstStep.every((step, item) =>
    item === 0 ? step === 0 : step > firstStep[item - 1]
  );
  if (!rises || firstStep.length !== items + 1) {
    throw new Error("its items' steps are out of order");
  }
  checkTables(steps, ["threshold", "earned"], firstStep[items]);
  checkItems(steps.items, firstStep[items], skills);
}
