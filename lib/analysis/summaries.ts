// One item or student as plain data, for tables and pages alike.
import type { Attempts } from "../attempts/types.ts";
import type { Marks } from "../attempts/views/marks.ts";
import { itemsOf } from "../models/items.ts";
import { can, isLearning } from "../models/methods.ts";
import { hasSteps, type SkillModel } from "../models/model.ts";
import { levelsOf } from "../models/student-levels.ts";
import type { ItemErrors, ParameterErrors } from "../models/test/item-errors.ts";
import { type Notice, notice } from "../notices/notice.ts";
import { Z_90 } from "../statistics/intervals.ts";
import type { AboveCut } from "./cut.ts";
import { type AnswerCounts, finite, shareRight } from "./diagnostics/counts.ts";
import type { ItemFit } from "./diagnostics/item-fit.ts";
import type { StudentFit } from "./diagnostics/students.ts";
import type { ItemDif } from "./groups/dif.ts";
import type { OptionSummary } from "./options.ts";
import type { StudentMarks } from "./scores/marks.ts";

/** A value with its 90% interval, which a `joint` model lacks. */
export interface Measure {
  readonly estimate: number;
  readonly low: number | null;
  readonly high: number | null;
}

/** A student's level or an item's difficulty. */
export interface SkillMeasure extends Measure {
  /** A position in the skills. */
  readonly skill: number;
}

export interface Need extends SkillMeasure {
  /** Where the skills were learned, the chance that the item needs this one. */
  readonly confidence?: number;
}

export interface StudentLevel extends SkillMeasure {
  /** What they earned on the skill's items. */
  readonly earned: Marks;
  /** The expected share of the marks on the skill's items. */
  readonly chance?: Measure;
  /** The share of the students who are lower in it. */
  readonly standing?: number;
}

export interface ItemSummary extends ItemFit {
  readonly id: string;
  readonly answers: number;
  readonly passRate: number | null;
  /** Its difficulty in each skill that it needs. */
  readonly needs: readonly Need[];
  readonly slope: number | null;
  readonly guess: number;
  readonly slip: number;
  readonly errors?: ParameterErrors;
  /** With partial credit. The other figures then speak of full marks, but for those of fit. */
  readonly fullMarks?: number;
  readonly meanMark?: number | null;
  readonly options?: readonly OptionSummary[];
  /** In each group but the reference, where it differs most first. */
  readonly dif?: readonly ItemDif[];
}

export interface StudentSummary extends StudentFit {
  readonly id: string;
  readonly name?: string;
  readonly group?: string;
  readonly answers: number;
  readonly earned: StudentMarks;
  /** The expected share of the marks on all items. */
  readonly overall: Measure;
  /** Where items have marks, the expected total of marks. */
  readonly marks?: Measure;
  /** The expected share of the marks on the anchor test's items, which compares across forms. */
  readonly anchorScore?: Measure;
  readonly levels: readonly StudentLevel[];
  readonly aboveCut?: AboveCut;
}

/** With more skills than this, a student's `levels` are only their weakest and strongest. */
export const MOST_PROFILE_SKILLS = 16;

/** A warning, for a model that has none. */
export function noIntervals(model: SkillModel): Notice[] {
  if (can(model, "giveIntervals")) return [];
  const message = `The ${model.method} method fits points, so there are no intervals or ` +
    `reliabilities. The ${isLearning(model) ? "tracing" : "marginal"} method gives them.`;
  return [notice("no-intervals", "warning", message)];
}

/** A student's name and group, where their file gave them. */
export function studentLabels(
  { studentNames, group, groupIds }: Attempts,
  student: number,
): Pick<StudentSummary, "name" | "group"> {
  const [name, own] = [studentNames?.[student], group && groupIds?.[group[student]]];
  return { ...name && { name }, ...own !== undefined && { group: own } };
}

export function itemParameters(
  model: SkillModel,
  counts: AnswerCounts,
  item: number,
): Omit<ItemSummary, keyof ItemFit | "needs"> {
  const { responses } = model;
  const { slope, guess, slip } = itemsOf(model)[item];
  const fullMarks = responses.fullMarks?.[item] ?? 1;
  return {
    id: responses.itemIds[item],
    answers: counts.answers[item],
    passRate: shareRight(counts, item),
    slope,
    guess,
    slip,
    ...hasSteps(model) && { fullMarks, meanMark: finite(fullMarks * counts.credit[item]) },
  };
}

/** As in the embedding, the scale starts at 1. Without `errors` there are no intervals. */
export function difficulties(
  model: SkillModel,
  errors: ItemErrors | undefined,
  item: number,
): Need[] {
  const bySkill = errors?.ofDifficulties(item);
  return itemsOf(model)[item].needs.map(({ skill, difficulty, confidence }) => {
    const need = { skill, ...confidence !== undefined && { confidence } };
    if (!bySkill?.has(skill)) return { ...need, estimate: difficulty, low: null, high: null };
    const reach = Z_90 * bySkill.get(skill)!;
    const [estimate, low, high] = [0, -reach, reach].map((gap) => Math.max(1, difficulty + gap));
    return { ...need, estimate, low, high };
  });
}

export function levelOf(model: SkillModel, student: number, skill: number): SkillMeasure {
  const { estimate, low, high } = levelsOf(model, student);
  if (!can(model, "giveIntervals")) {
    return { skill, estimate: estimate[skill], low: null, high: null };
  }
  return { skill, estimate: estimate[skill], low: low[skill], high: high[skill] };
}
