// Where a fit's skills come from: an anchor model, a Q-matrix, or the answers themselves.
import type { Notice } from "../../../../notices/notice.ts";
import type { FitOptions } from "../../../fit-options.ts";
import { mostSkillsThatFit } from "../capacity.ts";
import { anchorIn } from "../model.ts";
import { anchorTo } from "./anchors.ts";
import type { Cohort } from "./cohort.ts";
import { Spectrum } from "./loadings.ts";
import { passRatesOf, type Sample } from "./sample.ts";
import { type Anchors, type Gates, gatesFromFactors, gatesFromQ, startFrom } from "./start.ts";
import type { Draft } from "./train.ts";

const MOST_CHOSEN_SKILLS = 32;
/** Fewer items than this cannot show that a skill is there. */
const ITEMS_A_SKILL = 3;

export interface SkillSource {
  /** The number of skills or, where the fit `isChoosing` it, the most to try. */
  readonly skills: number;
  readonly isChoosing: boolean;
  /** Whether the answers must show what several skills are. */
  readonly learnsSkills: boolean;
  readonly notices: readonly Notice[];
  /** Starts that have seen only this sample. */
  startsFor(sample: Sample): Starts;
}

export interface Starts {
  withSkills(count: number): Draft;
  /** How many skills the items' correlations suggest. */
  suggestedSkills(): number;
}

export function skillSourceOf(cohort: Cohort, options: FitOptions): SkillSource {
  const { responses } = cohort;
  const { q, pure = false, skills: asked = "auto" } = options;
  const anchor = anchorIn(options);
  const itemIds = Array.from(cohort.itemOrder, (item) => responses.itemIds[item]);
  const ordered = q &&
    { ...q, itemIds, needs: Array.from(cohort.itemOrder, (item) => q.needs[item]) };
  const anchoring = anchor && anchorTo(anchor, itemIds, ordered);
  const givenGates = anchoring?.gates ?? (ordered && gatesFromQ(ordered));
  const skills = (anchor ?? q)?.skills.length ??
    (asked === "auto" ? mostToTry(cohort, options) : asked);
  const start = (
    sample: Sample,
    rates: Float64Array,
    gates: Gates,
    count: number,
    anchors?: Anchors,
  ): Draft => startFrom(gates, count, rates, pure, sample.groupOrder?.length, anchors);
  return {
    skills,
    isChoosing: !givenGates && asked === "auto",
    learnsSkills: !givenGates && skills > 1,
    notices: anchoring?.notices ?? [],
    startsFor(sample): Starts {
      let rates: Float64Array | undefined;
      let spectrum: Spectrum | undefined;
      const ratesOf = (): Float64Array =>
        rates ??= passRatesOf(sample, sample.students, sample.skip);
      const spectrumOf = (): Spectrum => spectrum ??= new Spectrum(sample, ratesOf());
      const gatesFor = (count: number): Gates =>
        count === 1
          ? gatesFromQ({ needs: itemIds.map(() => [0]) })
          : gatesFromFactors(spectrumOf().factors(count), sample.isLaterStep);
      return {
        withSkills: (count) =>
          start(sample, ratesOf(), givenGates ?? gatesFor(count), count, anchoring?.anchors),
        suggestedSkills: () => Math.max(1, spectrumOf().aboveChance(skills)),
      };
    },
  };
}

function mostToTry({ responses, items, isLaterStep }: Cohort, options: FitOptions): number {
  const questions = isLaterStep?.reduce((count, isLater) => count - isLater, items) ?? items;
  const supported = Math.floor(questions / ITEMS_A_SKILL);
  return Math.max(
    1,
    Math.min(MOST_CHOSEN_SKILLS, supported, mostSkillsThatFit(responses, options)),
  );
}
