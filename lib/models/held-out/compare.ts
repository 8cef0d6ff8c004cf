// Which of some fits predicts best, as far as their held-out answers can tell.
import { sum } from "../../statistics/moments.ts";
import type { JudgedAnswers, TrainingSummary } from "../model.ts";

/** With fewer clusters of students than this, the standard error is itself a guess. */
export const FEWEST_LOTS = 8;
/** In standard errors: a smaller difference arises by luck one time in twenty or more. */
const CLEAR_LEAD = 2;

export interface NamedFit {
  readonly name: string;
  readonly training: TrainingSummary;
}

export interface Difference {
  /** This fit's log loss less the best one's, on the same answers. */
  readonly difference: number;
  readonly standardError: number;
  readonly isClear: boolean;
}

export type Comparison =
  | { readonly comparable: false; readonly verdict: string }
  | {
    readonly comparable: true;
    readonly verdict: string;
    /** The position of the fit with the lowest loss. */
    readonly best: number;
    /** For each fit. */
    readonly differences: readonly Difference[];
  };

export function compareFits(
  fits: readonly NamedFit[],
): Comparison {
  const obstacle = whyNotComparable(fits);
  if (obstacle) return { comparable: false, verdict: `These fits cannot be compared: ${obstacle}` };
  const judged = fits.map(({ training }) => training.judged!);
  const totals = judged.map(({ losses }) => sum(losses));
  const best = totals.indexOf(Math.min(...totals));
  const differences = judged.map((own) => pairedDifference(own, judged[best]));
  const others = (isClear: boolean): string[] =>
    fits.filter((_, at) => at !== best && differences[at].isClear === isClear).map(({ name }) =>
      name
    );
  const [close, worse] = [others(false), others(true)];
  const verdict = close.length === 0
    ? `${fits[best].name} predicts the held-out answers best, by more than luck explains.`
    : `These answers cannot tell ${fits[best].name} from ${close.join(" or ")}: ` +
      "the difference is within two standard errors." +
      (worse.length > 0 ? ` ${fits[best].name} clearly beats ${worse.join(" and ")}.` : "");
  return { comparable: true, verdict, best, differences };
}

/** Whether one fit predicts the same answers better than `rival`, by more than luck explains. */
export function clearlyBeats(own: JudgedAnswers, rival: JudgedAnswers): boolean {
  const clusters = own.weights.filter((weight) => weight > 0).length;
  return clusters >= FEWEST_LOTS && pairedDifference(rival, own).isClear;
}

function whyNotComparable(
  fits: readonly NamedFit[],
): string | undefined {
  const unjudged = fits.find(({ training }) => !training.judged);
  if (unjudged) {
    return unjudged.training.heldOut
      ? `${unjudged.name} kept no record of the answers that it was judged on. Fit it again.`
      : `${unjudged.name} had no answers to hold out.`;
  }
  const [{ training: first }] = fits;
  if (fits.some(({ training }) => training.judged!.answers !== first.judged!.answers)) {
    return fits.some(({ training }) => training.seed !== first.seed)
      ? "their seeds differ, so they were judged on different answers. Fit them with one seed."
      : "they were judged on different answers. That happens when the file or its reading differs, " +
        "and between a model of a test and a model of learning.";
  }
  if (first.judged!.weights.filter((weight) => weight > 0).length < FEWEST_LOTS) {
    return "too few students' answers were held out to tell a difference from luck.";
  }
  return undefined;
}

/**
 * A student's answers go together, so the error is taken over the m clusters of students. With d_j a
 * cluster's difference in loss and n_j its answers, D = Σ d_j / Σ n_j and
 * Var D = m / (m − 1) · Σ (d_j − D n_j)² / (Σ n_j)².
 */
export function pairedDifference(
  { weights, losses }: JudgedAnswers,
  rival: JudgedAnswers,
): Difference {
  const gaps = losses.map((loss, cluster) => loss - rival.losses[cluster]);
  const difference = sum(gaps) / sum(weights);
  const clusters = weights.filter((weight) => weight > 0).length;
  const residuals = gaps.map((gap, cluster) => gap - difference * weights[cluster]);
  const scatter = sum(residuals.map((residual) => residual * residual));
  const standardError = Math.sqrt(scatter * clusters / (clusters - 1)) / sum(weights);
  return { difference, standardError, isClear: difference > CLEAR_LEAD * standardError };
}
