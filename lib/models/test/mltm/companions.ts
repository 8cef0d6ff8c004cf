// Fits with other numbers of skills, whose chances are averaged with a model's own. Where the answers
// do not settle the number, the average predicts better than any one fit (Hoeting and others, 1999).
import type { SkillModel } from "../../model.ts";
import { checkItems, checkPopulation } from "../../parameters/check.ts";

export type Companion = Pick<SkillModel, "items" | "population">;

export function companionsOf({ learned }: SkillModel): readonly Companion[] {
  return (learned as { companions?: Companion[] } | undefined)?.companions ?? [];
}

export function checkCompanions(model: SkillModel): void {
  for (const { items, population } of companionsOf(model)) {
    checkPopulation(population, population.mean.length);
    checkItems(items, model.items.slope.length, population.mean.length);
  }
}
