// Pairs of items whose answers go together more than their skills explain (Yen's Q3).
import type { TestModel } from "../../models/model.ts";
import { counted, percent, quoted } from "../../text/wording.ts";
import { type Finding, finding } from "./finding.ts";
import { normalTail, standsOut } from "./significance.ts";
import type { Residuals } from "./residuals.ts";

/** Pairs are sought among this many items, the most answered. */
export const MOST_PAIRED_ITEMS = 500;
export const FEWEST_SHARED = 20;
const NOTABLE_CORRELATION = 0.2;
/** A fit can absorb near copies as a skill of their own, so raw answers this alike count too. */
const COPY_CORRELATION = 0.85;

/** Sums over the students who answered both items. */
type PairSums = Record<
  | "students"
  | "firstRight"
  | "secondRight"
  | "bothRight"
  | "firstSquares"
  | "secondSquares"
  | "products"
  | "squaredProducts",
  number
>;

export function pairFindings(model: TestModel, residuals: Residuals): Finding[] {
  const { byItem } = residuals;
  const items = [...byItem.keys()]
    .filter((item) => byItem[item].length >= FEWEST_SHARED)
    .sort((a, b) => byItem[b].length - byItem[a].length)
    .slice(0, MOST_PAIRED_ITEMS);
  const pairs = items.flatMap((first) =>
    sumsWithLater(residuals, first, items).map(([second, sums]) => ({ first, second, sums }))
  );
  const alike = model.steps ? "full marks on both or on neither" : "both right or both wrong";
  return pairs
    .filter(({ sums }) => goTogether(sums, pairs.length) || areCopies(sums, pairs.length))
    .sort((a, b) => residualCorrelation(b.sums) - residualCorrelation(a.sums))
    .map(({ first, second, sums }) => {
      const ids = [first, second].map((item) => model.responses.itemIds[item]);
      const differing = sums.firstRight + sums.secondRight - 2 * sums.bothRight;
      const message = `${ids.map(quoted).join(" and ")} go together more than skill explains: ${
        percent(1 - differing / sums.students)
      } of ${counted(sums.students, "student")} got ${alike}.`;
      return finding("dependent-items", { items: ids }, message);
    });
}

/** The sums of `first` with each later one of `items` that shares enough students with it. */
function sumsWithLater(residuals: Residuals, first: number, items: number[]): [number, PairSums][] {
  const { firstAnswer, owner, item, correct, credit, expected } = residuals;
  // For each item: the students by their two outcomes, and the four sums of residuals.
  const counts = new Int32Array(4 * residuals.byItem.length);
  const sums = new Float64Array(counts.length);
  for (const at of residuals.byItem[first]) {
    const residual = credit[at] - expected[at];
    const outcome = 2 * correct[at];
    for (let other = at + 1, end = firstAnswer[owner[at] + 1]; other < end; other++) {
      const cell = 4 * item[other];
      const otherResidual = credit[other] - expected[other];
      const product = residual * otherResidual;
      counts[cell + outcome + correct[other]]++;
      sums[cell] += residual * residual;
      sums[cell + 1] += otherResidual * otherResidual;
      sums[cell + 2] += product;
      sums[cell + 3] += product * product;
    }
  }
  return items.filter((second) => second > first).flatMap((second): [number, PairSums][] => {
    const [neither, onlySecond, onlyFirst, bothRight] = counts.subarray(4 * second, 4 * second + 4);
    const students = neither + onlySecond + onlyFirst + bothRight;
    if (students < FEWEST_SHARED) return [];
    const [firstSquares, secondSquares, products, squaredProducts] = sums.subarray(
      4 * second,
      4 * second + 4,
    );
    const [firstRight, secondRight] = [onlyFirst + bothRight, onlySecond + bothRight];
    return [[second, {
      students,
      firstRight,
      secondRight,
      bothRight,
      firstSquares,
      secondSquares,
      products,
      squaredProducts,
    }]];
  });
}

function residualCorrelation({ products, firstSquares, secondSquares }: PairSums): number {
  return products / Math.sqrt(firstSquares * secondSquares);
}

/** Scaling by the products themselves keeps a few shared surprises from looking sure. */
function goTogether(sums: PairSums, tests: number): boolean {
  return residualCorrelation(sums) >= NOTABLE_CORRELATION &&
    standsOut(normalTail(sums.products / Math.sqrt(sums.squaredProducts)), tests);
}

function areCopies(sums: PairSums, tests: number): boolean {
  const { students, firstRight, secondRight, bothRight } = sums;
  const [firstWrong, secondWrong] = [students - firstRight, students - secondRight];
  const rarest = Math.min(firstRight, secondRight, firstWrong, secondWrong);
  if (rarest < 10) return false;
  const phi = (students * bothRight - firstRight * secondRight) /
    Math.sqrt(firstRight * secondRight * firstWrong * secondWrong);
  // Fisher's z, which for right and wrong answers is only as sure as the rarer outcome is common.
  const excess = Math.atanh(Math.min(phi, 0.9999)) - Math.atanh(COPY_CORRELATION);
  return excess > 0 && standsOut(normalTail(excess * Math.sqrt(rarest / 2)), tests);
}
