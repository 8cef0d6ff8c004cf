// What raw scores say of a test and its parts: Cronbach's α, and Haberman's rule for subscores.
import type { SkillModel } from "../models/model.ts";
import { qMatrix } from "../models/items.ts";
import { clamp } from "../statistics/clamp.ts";
import { weightedMean } from "../statistics/weighted.ts";
import type { Scoresheet } from "./diagnostics/scoresheet.ts";
import { finite } from "./diagnostics/counts.ts";

/** Each figure is the share of the variance in true subscores that a raw score explains (PRMSE). */
export interface Subscore {
  /** From the subscore itself: its α. */
  readonly alpha: number;
  readonly fromTotal: number;
  readonly fromBoth: number;
  /**
   * "no" unless the subscore adds 0.01 to the total (Haberman and Sinharay, 2010). Then it is "yes"
   * if it beats the total alone (Haberman, 2008), and else "with the total" if the gain is sure. It
   * is null with too few students to tell.
   */
  readonly worthReporting: "yes" | "with the total" | "no" | null;
}

const FEWEST_FOR_SUBSCORES = 100;
const NOTABLE_GAIN = 0.01;

/** Weighted sums over students, for one set of items. e is an answer's marks less its item's mean. */
class Sums {
  students = 0;
  /** Σ n, Σ n (n − 1), Σ e², and Σ e e′ over ordered pairs of one student's n answers. */
  answers = 0;
  pairs = 0;
  squares = 0;
  products = 0;
  /** The same for pairs of which the second answer is to any other item of the test. */
  testPairs = 0;
  testProducts = 0;

  add(weight: number, own: Part, test: Part): void {
    this.students += weight;
    this.answers += weight * own.count;
    this.pairs += weight * own.count * (own.count - 1);
    this.squares += weight * own.squares;
    this.products += weight * (own.total ** 2 - own.squares);
    this.testPairs += weight * own.count * (test.count - 1);
    this.testProducts += weight * (own.total * test.total - own.squares);
  }

  /** The number of answers that a student gives. With some missing, it is their mean. */
  get length(): number {
    return this.answers / this.students;
  }

  /** With k answers of mean variance v and mean covariance c, a score's variance is kv + k(k − 1)c. */
  get variance(): number {
    const k = this.length;
    return this.squares / this.students + (k * (k - 1) * this.products) / this.pairs;
  }

  /** k²c of that is the true score's, and α is its share (Cronbach, 1951). */
  get trueVariance(): number {
    return (this.length ** 2 * this.products) / this.pairs;
  }
}

interface Part {
  count: number;
  total: number;
  squares: number;
}

export interface RawScores {
  readonly alpha: number | null;
  /** For each skill. It is null for a test of one skill, and for a skill of one item. */
  readonly subscores: readonly (Subscore | null)[];
}

export function rawScores(model: SkillModel, sheet: Scoresheet): RawScores {
  const { needs, skills: { length: skills } } = qMatrix(model);
  const { firstAnswer, item, credit, weight, fullMarks, byItem } = sheet;
  const means = byItem.map((answers) => weightedMean(answers, weight, (at) => credit[at]) || 0);
  const sums = Array.from({ length: skills + 1 }, () => new Sums());
  const students = new Uint32Array(skills + 1);
  // The whole test is numbered after the skills.
  const setsOf = needs.map((own) => [...own, skills]);
  const parts = sums.map((): Part => ({ count: 0, total: 0, squares: 0 }));
  for (const who of sheet.students.keys()) {
    const met: number[] = [];
    for (let at = firstAnswer[who]; at < firstAnswer[who + 1]; at++) {
      const excess = fullMarks[item[at]] * (credit[at] - means[item[at]]);
      for (const set of setsOf[item[at]]) {
        const part = parts[set];
        if (part.count++ === 0) met.push(set);
        part.total += excess;
        part.squares += excess * excess;
      }
    }
    for (const set of met) sums[set].add(weight[firstAnswer[who]], parts[set], parts[skills]);
    for (const set of met) {
      students[set]++;
      parts[set] = { count: 0, total: 0, squares: 0 };
    }
  }
  const test = sums.pop()!;
  return {
    alpha: finite(test.trueVariance / test.variance),
    subscores: sums.map((own, skill) => skills > 1 ? subscore(own, test, students[skill]) : null),
  };
}

/** Regresses the true subscore t on the subscore s, on the total x, and on both. */
function subscore(own: Sums, test: Sums, students: number): Subscore | null {
  const [tt, ss, xx] = [own.trueVariance, own.variance, test.variance];
  if (!(ss > 0 && xx > 0)) return null;
  const pairs = own.length * (test.length - 1);
  const sx = own.squares / own.students + (pairs * own.testProducts) / own.testPairs;
  const tx = sx - (ss - tt);
  const alpha = tt / ss;
  const fromTotal = tt > 0 ? clamp(tx ** 2 / (tt * xx), 0, 1) : 0;
  const unshared = ss - sx ** 2 / xx;
  const revealed = tt - (tx * sx) / xx;
  const gain = tt > 0 && unshared > 1e-9 * ss ? revealed ** 2 / (tt * unshared) : 0;
  const fromBoth = Math.min(1, fromTotal + gain);
  // On a few items, chance alone often makes such a gain. Its error is about that of α (Feldt, 1965).
  const error = unshared * Math.sqrt((2 * own.length) / ((own.length - 1) * students));
  const worth = alpha > fromTotal ? "yes" : revealed > 2 * error ? "with the total" : "no";
  // A skill that is nearly the whole test can beat the total by a hair, and still add nothing.
  const verdict = fromBoth - fromTotal >= NOTABLE_GAIN ? worth : "no";
  const worthReporting = students >= FEWEST_FOR_SUBSCORES ? verdict : null;
  return { alpha, fromTotal, fromBoth, worthReporting };
}
