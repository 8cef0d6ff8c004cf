// How often each option of an item was chosen, and by whom.
import { NO_OPTION } from "../attempts/types.ts";
import type { SkillModel } from "../models/model.ts";
import { grouped } from "../statistics/grouped.ts";
import { weightedCorrelation, weightedMean } from "../statistics/weighted.ts";
import { FEWEST_ANSWERS, strengthBands } from "./diagnostics/item-fit.ts";
import type { Scoresheet } from "./diagnostics/scoresheet.ts";
import { finite } from "./diagnostics/counts.ts";

export interface OptionSummary {
  readonly name: string;
  readonly isKey: boolean;
  /** It stands for the answers that chose nothing. */
  readonly isBlank: boolean;
  readonly count: number;
  readonly share: number;
  /** Of choosing it with the students' strength on the other items. */
  readonly correlation: number | null;
  /** How far its choosers beat the average on the other items, as a share of the marks. */
  readonly strength: number | null;
  /** Its share in each band of students, from the weakest to the strongest. */
  readonly curve: readonly number[];
}

/** An item with more options than this takes free text, and its rarest answers are not listed. */
const MOST_OPTIONS = 26;

/** In the order of their names, with blanks last. It is empty for an item without options. */
export function itemOptions(model: SkillModel, sheet: Scoresheet, item: number): OptionSummary[] {
  const { option, options } = model.responses;
  const { source, weight, strength, byItem: { [item]: answers } } = sheet;
  if (!option || !options?.[item].names.length || answers.length === 0) return [];
  const { names, key } = options[item];
  const choosers = grouped(answers, (at) => option[source[at]]);
  const countOf = (choice: number): number => choosers.get(choice)?.length ?? 0;
  const commonest = [...names.keys()].sort((a, b) => countOf(b) - countOf(a));
  const listed = [...new Set([...key, ...commonest])].slice(0, MOST_OPTIONS)
    .sort((a, b) => names[a].localeCompare(names[b], "en", { numeric: true }));
  const isEnough = answers.length >= FEWEST_ANSWERS;
  const bands = isEnough ? strengthBands(sheet, item) : [];

  return [...listed, ...choosers.has(NO_OPTION) ? [NO_OPTION] : []].map((choice) => {
    const chose = (at: number): number => Number(option[source[at]] === choice);
    const strengthAt = (at: number): number => strength[at];
    return {
      name: names[choice] ?? "(blank)",
      isKey: key.includes(choice),
      isBlank: choice === NO_OPTION,
      count: countOf(choice),
      share: weightedMean(answers, weight, chose) || 0,
      correlation: isEnough ? weightedCorrelation(answers, weight, chose, strengthAt) : null,
      strength: finite(weightedMean(choosers.get(choice) ?? [], weight, strengthAt)),
      curve: bands.map((members) => weightedMean(members, weight, chose) || 0),
    };
  });
}
