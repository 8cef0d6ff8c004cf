// Score tests of an item's answers against how students did on each skill's other items.
import { dot, sum } from "../../statistics/moments.ts";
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
      .map((values) => new Float64Array(byItem[item]).map((at) => values[at]));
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
    const [answers, scores] = [byItem[item], new Float64Array(byItem[item].length)];
    for (let place = 0; place < answers.length; place++) {
      const at = answers[place];
      const cell = owner[at] * this.#skills + skill;
      const others = this.#excess[cell] - own * (credit[at] - meanCredit[item]);
      scores[place] = others / (this.#answers[cell] - own + PRIOR_ANSWERS);
    }
    return scores;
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
    const total = sum(variances);
    const centre = dot(variances, control) / total;
    const centred = control.map((value) => value - centre);
    const spread = dot(variances, centred.map((value) => value * value)) + 1e-9;
    const [gapSum, gapsAlong] = [sum(gaps), dot(gaps, centred)];
    // The predictor is regressed on 1 and the control, with the variances as weights.
    return (predictor) => {
      let [level, along, squares, score] = [0, 0, 0, 0];
      for (let at = 0; at < predictor.length; at++) {
        const weighted = variances[at] * predictor[at];
        level += weighted;
        along += weighted * centred[at];
        squares += weighted * predictor[at];
        score += gaps[at] * predictor[at];
      }
      const left = squares - level ** 2 / total - along ** 2 / spread;
      return (score - gapSum * level / total - gapsAlong * along / spread) / Math.sqrt(left + 1e-3);
    };
  }
}
