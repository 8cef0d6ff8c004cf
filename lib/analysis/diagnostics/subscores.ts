// Score tests of an item's answers against how students did on each skill's other items.
import { PRIOR_ANSWERS } from "./scoresheet.ts";
import type { Residuals } from "./residuals.ts";

export class Subscores {
  readonly #residuals: Residuals;
  readonly #needs: readonly (readonly number[])[];
  readonly #skills: number;
  /** students × skills: right answers beyond the pass rates, and all answers */
  readonly #excess: Float32Array;
  readonly #answers: Float32Array;

  constructor(residuals: Residuals, needs: readonly (readonly number[])[], skills: number) {
    const { students, owner, item, credit, meanCredit } = residuals;
    this.#residuals = residuals;
    this.#needs = needs;
    this.#skills = skills;
    this.#excess = new Float32Array(students.length * skills);
    this.#answers = new Float32Array(students.length * skills);
    for (let at = 0; at < item.length; at++) {
      for (const skill of needs[item[at]]) {
        this.#excess[owner[at] * skills + skill] += credit[at] - meanCredit[item[at]];
        this.#answers[owner[at] * skills + skill]++;
      }
    }
  }

  /** For each skill, a z for the rise of the item's residuals with it: about 0 if its row is right. */
  beyondModel(item: number): number[] {
    const { byItem, expected, variance } = this.#residuals;
    const [chances, variances] = [expected, variance]
      .map((values) => Float64Array.from(byItem[item], (at) => values[at]));
    // The item's slope was fitted to these answers, so a rise with the chance is no evidence.
    const test = this.#test(item, chances, variances, chances.map((p) => Math.log(p / (1 - p))));
    return Array.from({ length: this.#skills }, (_, skill) => test(this.#of(item, skill)));
  }

  /** A z for the rise of the item's raw answers with `skill`, among students alike in `other`. */
  beyondSkill(item: number, skill: number, other: number): number {
    const { byItem, meanCredit } = this.#residuals;
    const chances = new Float64Array(byItem[item].length).fill(meanCredit[item]);
    return this.#test(item, chances, chances.map((p) => p * (1 - p)), this.#of(item, other))(
      this.#of(item, skill),
    );
  }

  /** The subscore of each student who answered the item, with that answer left out. */
  #of(item: number, skill: number): Float64Array {
    const { byItem, owner, credit, meanCredit } = this.#residuals;
    const own = Number(this.#needs[item].includes(skill));
    return new Float64Array(byItem[item]).map((at) => {
      const cell = owner[at] * this.#skills + skill;
      const others = this.#excess[cell] - own * (credit[at] - meanCredit[item]);
      return others / (this.#answers[cell] - own + PRIOR_ANSWERS);
    });
  }

  /** Tests a predictor of the residuals from `chances`, allowing for their mean and a `control`. */
  #test(
    item: number,
    chances: Float64Array,
    variances: Float64Array,
    control: Float64Array,
  ): (x: Float64Array) => number {
    const { byItem, credit } = this.#residuals;
    const gaps = chances.map((chance, at) => credit[byItem[item][at]] - chance);
    const inner = (a: Float64Array, b: Float64Array): number => {
      let total = 0;
      for (let at = 0; at < a.length; at++) total += variances[at] * a[at] * b[at];
      return total;
    };
    const without = (values: Float64Array, direction: Float64Array): Float64Array => {
      const share = inner(values, direction) / (inner(direction, direction) + 1e-9);
      return values.map((value, at) => value - share * direction[at]);
    };
    const constant = chances.map(() => 1);
    const centred = without(control, constant);
    return (predictor) => {
      const novel = without(without(predictor, constant), centred);
      const score = gaps.reduce((total, gap, at) => total + gap * novel[at], 0);
      return score / Math.sqrt(inner(novel, novel) + 1e-3);
    };
  }
}
