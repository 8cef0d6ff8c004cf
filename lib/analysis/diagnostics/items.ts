// Findings about single items.
import type { TestModel } from "../../models/model.ts";
import { effectiveCount, weightedCorrelation } from "../../statistics/weighted.ts";
import { decimal } from "../../text/decimal.ts";
import { counted, listed, percent, quoted } from "../../text/wording.ts";
import { doubt, type Finding, finding } from "./finding.ts";
import type { ItemFit } from "./item-fit.ts";
import { describeRival, type OptionsByItem, rivalOf } from "./options.ts";
import { normalTail, standsOut } from "./significance.ts";
import type { Residuals } from "./residuals.ts";
import { countAnswers } from "./counts.ts";

/** A smaller gap in pass rates is not worth anyone's time, however sure it is. */
export const NOTABLE_GAP = 0.05;
/** An item is unrelated if it surely has less than this share of the usual item's correlation. */
const UNRELATED_SHARE = 0.5;
/** Beyond these pass rates even a sound item correlates with little. */
const MIDDLING = [0.2, 0.8];
/** In a class of 30, about 1 sound item in 40 falls below this, and 19 in 20 with a reversed key. */
export const DOUBTFUL_CORRELATION = -0.03;
/** With so many answers all alike, the other outcome is surely rarer than 1 in 20 (3 / n). */
const SURELY_CONSTANT = 60;

export function itemFindings(
  model: TestModel,
  residuals: Residuals,
  fits: readonly ItemFit[],
  options: OptionsByItem,
): Finding[] {
  const tests = fits.filter(({ p }) => p !== null).length;
  const links = fits.map((fit, item) => linkToOthers(residuals, item, fit));
  const usualLink = median(links);

  const worstFirst = [...fits.keys()].sort((a, b) => fits[a].correlation! - fits[b].correlation!);
  return worstFirst.flatMap((item) => {
    const fit = fits[item];
    const { correlation, gap, p, groups } = fit;
    if (correlation === null || groups.length < 2) return [];
    const id = model.responses.itemIds[item];
    const about = { items: [id] };
    const scale = Math.sqrt(effectiveCount(residuals.byItem[item], residuals.weight) - 1);
    const [strongest, weakest] = [groups.at(-1)!, groups[0]].map((end) => percent(end.observed));
    const rates = model.steps
      ? `gave the strongest students ${strongest} of its marks and the weakest ${weakest}`
      : `was passed by ${strongest} of the strongest students and ${weakest} of the weakest`;
    const rival = rivalOf(options[item]);
    const ofKey = { ...about, ...rival && { options: [rival.name] } };
    const hint = rival ? ` ${describeRival(rival, options[item])}` : "";

    const keyFirst = correlation < DOUBTFUL_CORRELATION ? " Check its key first." : "";

    const rate = residuals.meanCredit[item];
    const shortfall = UNRELATED_SHARE * usualLink - links[item]!;
    const isUnrelated = rate > MIDDLING[0] && rate < MIDDLING[1] &&
      standsOut(normalTail(shortfall * scale), tests);
    // The fit can hide a wrong key behind guess, slip or a closed gate, so this asks the answers.
    // An item that is surely at fault has been singled out already, and needs less to be called so.
    if (standsOut(normalTail(-correlation * scale), isUnrelated ? 1 : tests)) {
      return finding("wrong-key", ofKey, `${quoted(id)} ${rates}. Is its key wrong?${hint}`);
    }
    if (isUnrelated) {
      const message = `${quoted(id)} has little to do with the other items: it ${rates}.`;
      return finding("item-misfit", about, message + keyFirst);
    }
    if (gap! >= NOTABLE_GAP && standsOut(p!, tests)) {
      return finding(
        "item-misfit",
        about,
        `${quoted(id)} ${describeWidestGap(fit, !!model.steps)}.${keyFirst}`,
      );
    }
    const figure = `(correlation ${decimal(correlation)})`;
    if (correlation < DOUBTFUL_CORRELATION) {
      const message = `${quoted(id)} went better for weaker students than for stronger ones` +
        (rival ? `, so check its key.${hint}` : ` ${figure}, so check its key.`);
      return doubt("wrong-key", ofKey, message);
    }
    // An item that nearly all pass, or fail, has less room to correlate.
    const due = UNRELATED_SHARE * usualLink * 2 * Math.sqrt(rate * (1 - rate));
    if (!standsOut(normalTail((due - links[item]!) * scale), 1)) return [];
    const message = `${quoted(id)} hardly tells stronger students from weaker ones ${figure}.`;
    return doubt("item-misfit", about, message + hint);
  });
}

/** One observation for the items that all passed, and one for those that all failed. */
export function constantItems({ responses }: TestModel): Finding[] {
  const { answers, credit } = countAnswers(responses, "item");
  return (["passed", "failed"] as const).flatMap((verb) =>
    [true, false].flatMap((isSure) => {
      const items = responses.itemIds.filter((_, item) =>
        credit[item] === Number(verb === "passed") && answers[item] >= SURELY_CONSTANT === isSure
      );
      if (items.length === 0) return [];
      const which = items.length > 1 ? `${counted(items.length, "item")}: ` : "";
      const message = `Everyone who answered ${verb} ${which}${listed(items)}.`;
      return (isSure ? finding : doubt)("constant-item", { items }, message);
    })
  );
}

/** The middle of the values that are known, or NaN. */
export function median(values: readonly (number | null)[]): number {
  const known = values.filter((value) => value !== null).sort((a, b) => a - b);
  return known[known.length >> 1] ?? NaN;
}

/** With unrelated skills, a sound item follows its own skills' items and hardly the total. */
function linkToOthers(residuals: Residuals, item: number, { correlation }: ItemFit): number | null {
  if (correlation === null) return null;
  const { byItem, weight, credit, expected } = residuals;
  const withExpected = weightedCorrelation(
    byItem[item],
    weight,
    (at) => credit[at],
    (at) => expected[at],
  );
  return Math.max(correlation, withExpected ?? -1);
}

function describeWidestGap({ groups }: ItemFit, hasMarks: boolean): string {
  const gaps = groups.map(({ observed, expected }) => Math.abs(observed - expected));
  const widest = gaps.indexOf(Math.max(...gaps));
  const end = widest === 0 ? "the weakest" : widest === groups.length - 1 ? "the strongest" : "";
  const who = `${end || "a group of middling"} students`;
  const [observed, expected] = [groups[widest].observed, groups[widest].expected].map(percent);
  const seen = hasMarks
    ? `gave ${who} ${observed} of its marks`
    : `was passed by ${observed} of ${who}`;
  return `${seen}, where the model expects ${expected}`;
}
