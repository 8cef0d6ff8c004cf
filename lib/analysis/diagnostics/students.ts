import { memoised } from "../../models/memoised.ts";
import type { TestModel } from "../../models/model.ts";
import { counted, quoted } from "../../text/wording.ts";
import { doubt, type Finding, finding } from "./finding.ts";
import { normalTail, SMALL_CLASS, standsOut } from "./significance.ts";
import type { Residuals } from "./residuals.ts";

/** The measures are null for a student with too few answers. */
export interface StudentFit {
  /** Squared residuals over their expected size: about 1 for a student who fits. */
  readonly infit: number | null;
  /** The chance of answers so unlikely from a student who fits. */
  readonly p: number | null;
  /** Answers that went against odds of 4 to 1. */
  readonly unexpectedRight: number;
  readonly unexpectedWrong: number;
}

export const NO_STUDENT_FIT: StudentFit = {
  infit: null,
  p: null,
  unexpectedRight: 0,
  unexpectedWrong: 0,
};
const FEWEST_ANSWERS = 5;
const UNEXPECTED = 0.2;
/** No one answer counts as less likely than this: anybody can slip once. */
const SMALLEST_CHANCE = 0.01;
const NOTABLE_INFIT = 1.3;
/** In a small class, a firm finding about a student must be this many times as sure. */
const SMALL_CLASS_MARGIN = 10;

/** The findings and the tables both ask for them. */
const knownFits = /* @__PURE__ */ memoised((_: Residuals): StudentFit[] => []);

/** `who` is a position in `Residuals.students`. */
export function studentFit(residuals: Residuals, who: number): StudentFit {
  return knownFits(residuals)[who] ??= measureFit(residuals, who);
}

function measureFit(residuals: Residuals, who: number): StudentFit {
  const { credit, expected, variance, firstAnswer, steps: { [who]: { chance, correct } } } =
    residuals;
  let [squares, variances, unexpectedRight, unexpectedWrong] = [0, 0, 0, 0];
  for (let at = firstAnswer[who]; at < firstAnswer[who + 1]; at++) {
    squares += (credit[at] - expected[at]) ** 2;
    variances += variance[at];
    if (residuals.correct[at] && residuals.chance[at] <= UNEXPECTED) unexpectedRight++;
    if (credit[at] === 0 && expected[at] >= 1 - UNEXPECTED) unexpectedWrong++;
  }
  const enough = firstAnswer[who + 1] - firstAnswer[who] >= FEWEST_ANSWERS;
  return {
    infit: enough ? squares / variances : null,
    p: enough ? surpriseTail(chance, correct) : null,
    unexpectedRight,
    unexpectedWrong,
  };
}

export function studentFindings(
  model: TestModel,
  residuals: Residuals,
  fits: readonly StudentFit[],
): Finding[] {
  const tests = fits.filter(({ p }) => p !== null).length;
  return fits
    .map((fit, who) => ({ ...fit, id: model.responses.studentIds[residuals.students[who]] }))
    .filter(({ p, infit }) => p !== null && standsOut(p, tests) && infit! >= NOTABLE_INFIT)
    .sort((a, b) => a.p! - b.p!)
    .map((fit) => {
      const isFirm = tests >= SMALL_CLASS || standsOut(fit.p!, SMALL_CLASS_MARGIN * tests);
      return (isFirm ? finding : doubt)(
        "student-misfit",
        { students: [fit.id] },
        describe(fit.id, fit),
      );
    });
}

function describe(id: string, { unexpectedRight, unexpectedWrong }: StudentFit): string {
  const upsets = [
    unexpectedRight > 0 && `passed ${counted(unexpectedRight, "item")} that looked too hard`,
    unexpectedWrong > 0 && `failed ${counted(unexpectedWrong, "item")} that looked easy`,
  ].filter(Boolean);
  const what = upsets.join(", and ") || "went against the odds again and again";
  return `${quoted(id)} ${what}, given their other answers.`;
}

/**
 * The upper tail of the answers' surprise, −log likelihood. On a short test it is far too skewed
 * for the normal curve of the usual lz index, so this takes Barndorff-Nielsen's saddlepoint form.
 */
export function surpriseTail(chances: Float32Array, correct: Uint8Array): number {
  // Each answer adds its log odds if it went the less likely way, which it does with `upset`.
  const [upsets, costs]: number[][] = [[], []];
  let [seen, mean, variance] = [0, 0, 0];
  for (let at = 0; at < chances.length; at++) {
    const upset = upsets[at] = Math.max(SMALLEST_CHANCE, Math.min(chances[at], 1 - chances[at]));
    const cost = costs[at] = Math.log((1 - upset) / upset);
    if (correct[at] === Number(chances[at] < 0.5)) seen += cost;
    mean += cost * upset;
    variance += cost * cost * upset * (1 - upset);
  }
  const cumulants = (tilt: number): { value: number; mean: number; variance: number } => {
    let [value, mean, variance] = [0, 0, 0];
    for (let at = 0; at < costs.length; at++) {
      const raised = upsets[at] * Math.exp(tilt * costs[at]);
      const tilted = raised / (1 - upsets[at] + raised);
      value += Math.log(1 - upsets[at] + raised);
      mean += costs[at] * tilted;
      variance += costs[at] * costs[at] * tilted * (1 - tilted);
    }
    return { value, mean, variance };
  };
  let at = { value: 0, mean, variance };
  if (at.variance === 0) return 1;
  const z = (seen - at.mean) / Math.sqrt(at.variance);
  if (z < 0.5) return normalTail(z);

  // At a tilt of 1 every answer is a coin toss, and at 3 the upsets are all but certain.
  let tilt = 0;
  for (let step = 0; step < 20 && Math.abs(seen - at.mean) > 1e-6; step++) {
    tilt = Math.min(3, tilt + Math.min(0.5, (seen - at.mean) / at.variance));
    at = cumulants(tilt);
  }
  const root = Math.sqrt(2 * (tilt * seen - at.value));
  return normalTail(root + Math.log((tilt * Math.sqrt(at.variance)) / root) / root);
}
