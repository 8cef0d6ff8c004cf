// How sure a form's answers leave the model of the drawn students.
import type { TestModel } from "../../models/model.ts";
import { posteriorOf } from "../../models/test/families.ts";
import { mean, meanProduct, sum } from "../../statistics/moments.ts";
import type { DrawnItem } from "./students.ts";

const SITTINGS = 500;

/** Means over the students. */
export interface Sitting {
  /** The posterior variance of the true share of the whole test's marks. */
  readonly variance: number;
  /** That of each skill's level. */
  readonly bySkill: readonly number[];
  /** The chance of being on the likelier side of the cut. */
  readonly accuracy: number;
}

export function sit(
  model: TestModel,
  drawn: readonly DrawnItem[],
  form: readonly number[],
  cut = 0,
): Sitting {
  const [firstResponse, item] = [Uint32Array.of(0, form.length), Uint32Array.from(form)];
  const result = { variance: 0, bySkill: model.skills.map(() => 0), accuracy: 0 };
  for (let student = 0; student < SITTINGS; student++) {
    const credit = Float32Array.from(form, (item) => drawn[item].earned[student]);
    const answers = { firstResponse, item, credit, correct: Uint8Array.from(credit, Math.floor) };
    const posterior = posteriorOf(model).draw(answers, 0);
    const shares = shareOfMarks(
      model,
      [...drawn.keys()],
      (item) => posterior.ofSkills.creditDraws(item),
    );
    const above = mean(shares.map((share) => Number(share >= cut)));
    result.variance += varianceOf(shares) / SITTINGS;
    result.accuracy += Math.max(above, 1 - above) / SITTINGS;
    for (const skill of model.skills.keys()) {
      result.bySkill[skill] += varianceOf(posterior.skillDraws(skill)) / SITTINGS;
    }
  }
  return result;
}

/** For each draw, the share of the marks on `items`. */
export function shareOfMarks(
  { responses: { fullMarks } }: TestModel,
  items: readonly number[],
  creditsOf: (item: number) => ArrayLike<number>,
): Float64Array {
  const shares = new Float64Array(creditsOf(items[0]).length);
  const marks = items.map((item) => fullMarks?.[item] ?? 1);
  const total = sum(marks);
  items.forEach((item, place) => {
    const [credits, weight] = [creditsOf(item), marks[place] / total];
    for (let at = 0; at < shares.length; at++) shares[at] += weight * credits[at];
  });
  return shares;
}

export function varianceOf(values: ArrayLike<number>): number {
  return Math.max(0, meanProduct(values, values) - mean(values) ** 2);
}
