// Findings about the options of multiple-choice items.
import jStat from "jstat";
import type { TestModel } from "../../models/model.ts";
import { grouped } from "../../statistics/grouped.ts";
import { sum } from "../../statistics/moments.ts";
import { effectiveCount } from "../../statistics/weighted.ts";
import { decimal } from "../../text/decimal.ts";
import { counted, listed, percent, quoted } from "../../text/wording.ts";
import type { OptionSummary } from "../options.ts";
import { doubt, type Finding, finding } from "./finding.ts";
import type { Scoresheet } from "./scoresheet.ts";
import { normalTail, standsOut } from "./significance.ts";

/** For each item, its options. */
export type OptionsByItem = readonly (readonly OptionSummary[])[];

/** An option is unused if no larger a share of the students chose it. */
const UNUSED_SHARE = 0.01;
/** A weaker pull on strong students is no sign of a right answer, however sure it is. */
const NOTABLE_CORRELATION = 0.1;

/** A sound wrong option correlates below 0, so few come even this near to significance. */
const DOUBTFUL_P = 0.02;

/** The wrong option that strong students favour most, if they favour it over the key. */
export function rivalOf(options: readonly OptionSummary[]): OptionSummary | undefined {
  const keys = options.filter(({ isKey }) => isKey);
  const toBeat = Math.max(NOTABLE_CORRELATION, ...keys.map(({ correlation }) => correlation ?? 0));
  return distractors(options)
    .filter(({ correlation }) => correlation !== null && correlation > toBeat)
    .sort((a, b) => b.correlation! - a.correlation!).at(0);
}

/**
 * A wrong option should draw the weaker students. On a hard item a good lure may draw middling
 * ones, so it is a firm finding only if its choosers are also as strong as the key's.
 */
export function keyFindings(
  { responses }: TestModel,
  { byItem, weight }: Scoresheet,
  all: OptionsByItem,
): Finding[] {
  const tests = sum(all.map((options) => distractors(options).length));
  return all.flatMap((options, item) => {
    const rival = rivalOf(options);
    if (!rival) return [];
    const p = normalTail(rival.correlation! * Math.sqrt(effectiveCount(byItem[item], weight) - 1));
    if (p > DOUBTFUL_P) return [];
    const keys = options.filter(({ isKey }) => isKey);
    const isFirm = standsOut(p, tests) &&
      keys.every(({ strength }) => strength === null || strength <= rival.strength!);
    const id = responses.itemIds[item];
    const message = `${quoted(id)} ${isFirm ? "is probably" : "may be"} keyed wrongly. ` +
      describeRival(rival, options);
    return (isFirm ? finding : doubt)("wrong-key", { items: [id], options: [rival.name] }, message);
  });
}

export function describeRival(rival: OptionSummary, options: readonly OptionSummary[]): string {
  const figures = ({ share, correlation }: OptionSummary): string =>
    `${percent(share)} chose it` +
    (correlation === null ? "" : `, correlation ${decimal(correlation)}`);
  const keys = options.filter(({ isKey }) => isKey)
    .map((key) => `${quoted(key.name)} (${figures(key)})`);
  return `Stronger students favour option ${quoted(rival.name)} (${figures(rival)}) ` +
    `over the key, ${keys.join(" or ")}.`;
}

/** Options that draw surely less than their part of the wrong answers. Items in `skip` are passed. */
export function unusedOptions(
  { responses }: TestModel,
  all: OptionsByItem,
  skip: ReadonlySet<string>,
): Finding[] {
  const usual = usualOptions(all);
  return all.flatMap((options, item) => {
    const id = responses.itemIds[item];
    const wrong = new Map(distractors(options).map((option) => [option.name, option]));
    const offered = offeredOptions(options, usual)
      .filter((name) => !options.some((option) => option.isKey && option.name === name));
    const evenPart = sum(offered.map((name) => wrong.get(name)?.count ?? 0)) / offered.length;
    const unused = offered.filter((name) => {
      const { count = 0, share = 0 } = wrong.get(name) ?? {};
      return share <= UNUSED_SHARE && count < evenPart &&
        standsOut(jStat.poisson.cdf(count, evenPart), all.length * offered.length);
    });
    if (unused.length === 0 || skip.has(id)) return [];
    const choosers = sum(unused.map((name) => wrong.get(name)?.count ?? 0));
    const students = counted(sum(options.map(({ count }) => count)), "student");
    const which = `option${unused.length > 1 ? "s" : ""} ${listed(unused)}`;
    const message = choosers === 0
      ? `${quoted(id)}: none of ${students} chose ${which}, which the other items offer.`
      : `${quoted(id)}: only ${choosers} of ${students} chose ${which}.`;
    return finding("unused-option", { items: [id], options: unused }, message);
  });
}

function distractors(options: readonly OptionSummary[]): OptionSummary[] {
  return options.filter(({ isKey, isBlank }) => !isKey && !isBlank);
}

/** The names that are in real use on most items, in order. A stray code for a blank is not. */
function usualOptions(all: OptionsByItem): string[] {
  const items = all.filter(({ length }) => length > 0);
  const used = items.flat().filter(({ isBlank, share }) => !isBlank && share > UNUSED_SHARE);
  return [...grouped(used, ({ name }) => name)]
    .flatMap(([name, { length }]) => length > items.length / 2 ? name : [])
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
}

/**
 * A file shows only what was chosen. An item is taken to offer the usual options too, unless it
 * lacks more than the last of them, as a true-or-false item does.
 */
function offeredOptions(options: readonly OptionSummary[], usual: readonly string[]): string[] {
  const names = options.flatMap(({ name, isBlank }) => isBlank ? [] : name);
  const reach = usual.findLastIndex((name) => names.includes(name)) + 1;
  if (reach === 0) return names;
  return usual.slice(0, reach > 2 && reach === usual.length - 1 ? undefined : reach);
}
