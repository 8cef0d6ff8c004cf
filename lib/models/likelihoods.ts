// Some fits' likelihoods side by side, for the command and the page alike.
import { hashText, mix } from "../statistics/random.ts";
import { decimal } from "../text/decimal.ts";
import { printable } from "../text/wording.ts";
import type { SkillModel } from "./model.ts";
import { type Likelihood, likelihoodOf, whyNoLikelihood } from "./test/likelihood.ts";

/** Plain JSON. `answers` is a checksum, since only likelihoods of the same answers compare. */
export type FitLikelihood = (Likelihood & { readonly answers: number }) | {
  readonly whyNot: string;
};

export const LIKELIHOOD_HEADINGS = ["Fit", "Log likelihood", "Parameters", "AIC", "BIC"];

export function fitLikelihood(model: SkillModel): FitLikelihood {
  const whyNot = whyNoLikelihood(model);
  if (whyNot) return { whyNot };
  const { studentIds, itemIds, student, item, correct, credit, weight } = model.responses;
  const [students, items] = [studentIds, itemIds].map((ids, seed) =>
    ids.map((id) => hashText(id, seed))
  );
  let answers = 0;
  for (let at = 0; at < item.length; at++) {
    if (weight?.[at] === 0) continue;
    const outcome = Math.round(1e4 * (credit ?? correct)[at]);
    answers = (answers + mix(mix(students[student[at]] + items[item[at]]) + outcome)) >>> 0;
  }
  return { ...likelihoodOf(model), answers };
}

/** A row for each fit that has a likelihood, and how to read them. */
export function describeLikelihoods(
  fits: readonly { name: string; likelihood: FitLikelihood }[],
): { rows: string[][]; remark: string } {
  const known = fits.flatMap(({ name, likelihood }) =>
    "aic" in likelihood ? { name, ...likelihood } : []
  );
  const rows = known.map((
    { name, logLikelihood, integrationError: error, parameters, aic, bic },
  ) => [
    printable(name),
    decimal(logLikelihood, 1) + (error >= 0.05 ? ` ± ${decimal(error, 1)}` : ""),
    String(parameters),
    ...[aic, bic].map((value) => decimal(value, 1)),
  ]);
  const reasons = new Set(
    fits.flatMap(({ likelihood }) => "whyNot" in likelihood ? likelihood.whyNot : []),
  );
  const reading = known.some(({ answers }) => answers !== known[0].answers)
    ? "These are of different answers, so they cannot be compared."
    : known.length > 1 && "Lower AIC and BIC are better. They count each parameter as wholly " +
        "free, though priors hold it in, so where they disagree go by the held-out answers.";
  return { rows, remark: [reading, ...reasons].filter(Boolean).join(" ") };
}
