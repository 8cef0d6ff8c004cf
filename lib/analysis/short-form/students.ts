// Students like the model's own, whose true levels are known: draws from its students' posteriors.
import { categoriesAt } from "../../attempts/views/steps.ts";
import type { TestModel } from "../../models/model.ts";
import { drawStudent } from "../../models/test/families.ts";
import { Random } from "../../statistics/random.ts";
import { sampleStudents } from "../diagnostics/scoresheet.ts";

const DRAWN_STUDENTS = 2000;
const MOST_POSTERIORS = 500;

/** One item, for each drawn student. */
export interface DrawnItem {
  /** The expected share of its marks. */
  readonly expected: Float64Array;
  /** The same without the effect of its bundle, which is no part of a true score. */
  readonly trueShare: Float64Array;
  /** The share that they earned in one simulated sitting. */
  readonly earned: Float32Array;
  /** The mean variance of the share around what is expected. */
  readonly noise: number;
}

export function drawStudents(model: TestModel): { items: DrawnItem[]; levels: Float64Array[] } {
  const sample = sampleStudents(model, { mostStudents: MOST_POSTERIORS });
  const sources = sample.length > 0 ? sample : [-1];
  const each = Math.ceil(DRAWN_STUDENTS / sources.length);
  const size = each * sources.length;
  const items = model.responses.itemIds.map(() => (
    {
      expected: new Float64Array(size),
      trueShare: new Float64Array(size),
      earned: new Float32Array(size),
      noise: 0,
    }
  ));
  const levels = model.skills.map(() => new Float64Array(size));
  const random = new Random(1);
  sources.forEach((student, source) => {
    const posterior = drawStudent(model, student);
    const { length } = posterior.skillDraws(0);
    const draws = Array.from({ length: each }, () => random.below(length));
    // Neighbours are different students, so that any first few are a fair sample.
    const place = (copy: number): number => copy * sources.length + source;
    levels.forEach((level, skill) => {
      const all = posterior.skillDraws(skill);
      draws.forEach((draw, copy) => level[place(copy)] = all[draw]);
    });
    items.forEach((drawn, item) => {
      const [ownCategories, reaches] = [
        categoriesAt(model.steps, item),
        posterior.reachDraws(item),
      ];
      const credits = posterior.ofSkills.creditDraws(item);
      draws.forEach((draw, copy) => {
        const [at, luck] = [place(copy), random.uniform()];
        drawn.trueShare[at] = credits[draw];
        let square = 0;
        ownCategories.forEach(({ earned }, step) => {
          const chance = reaches[step][draw] - (reaches[step + 1]?.[draw] ?? 0);
          drawn.expected[at] += chance * earned;
          square += chance * earned * earned;
          if (luck < reaches[step][draw]) drawn.earned[at] = earned;
        });
        drawn.noise += (square - drawn.expected[at] ** 2) / size;
      });
    });
  });
  return { items, levels };
}
