// All that a page shows of a model. Runs are stored with theirs: see ANALYSIS_FILE.
import type { Interval, Method, SkillChoice, TrainingSummary } from "../models/model.ts";
import type { CalibrationBin } from "./calibration.ts";
import type { Diagnosis } from "./diagnostics/diagnose.ts";
import type { SkillStatistics } from "./diagnostics/skills.ts";
import type { GroupComparison } from "./groups/compare.ts";
import type { LearningAnalysis } from "./learning/types.ts";
import type { EmbeddingMap } from "./maps.ts";
import type { Subscore } from "./reliability.ts";
import type { SkillScale } from "./scales.ts";
import type { Mastery } from "./scores/mastery.ts";
import type { ItemSummary, Measure, StudentSummary } from "./summaries.ts";
import type { TableName } from "./tables.ts";
import type { TableOptions } from "./tables/table.ts";

/**
 * It is plain JSON, and of bounded size. A part that does not apply is absent. Its `notices` say what
 * was sampled or left out, and what the method cannot give.
 */
export interface Analysis extends Omit<Diagnosis, "warnings"> {
  readonly method: Method;
  readonly counts: { students: number; items: number; responses: number };
  readonly training: TrainingSummary;
  readonly skills: readonly SkillSummary[];
  /** In the model's order. Of many, those with findings and the most answered. */
  readonly items: readonly ItemSummary[];
  /** In the model's order. Of many, those with findings and a random sample. */
  readonly students: readonly StudentSummary[];
  readonly calibration: readonly CalibrationBin[];
  /** Their points are among `items` and `students`. */
  readonly itemMap: EmbeddingMap;
  readonly studentMap: EmbeddingMap;
  /** The names of the model's tables. */
  readonly tables: readonly TableName[];
  /** Cronbach's α of the total score. */
  readonly alpha?: number | null;
  /** With partial credit, the marks of all items together. */
  readonly fullMarks?: number;
  /** skills × skills, where there are a few. */
  readonly correlations?: readonly (readonly number[])[];
  /** The same with 90% intervals, where the method gives them. */
  readonly correlationIntervals?: readonly (readonly Interval[])[];
  readonly skillChoice?: SkillChoice;
  readonly groups?: GroupComparison;
  readonly mastery?: Mastery;
  readonly learning?: LearningAnalysis;
}

export interface SkillSummary extends SkillStatistics, SkillScale {
  readonly subscore?: Subscore | null;
  /** For a learned skill, how surely separate halves of the students both show it: 0 to 1. */
  readonly recurrence?: number;
}

export interface AnalysisOptions extends TableOptions {
  readonly mostStudents?: number;
  readonly mostItems?: number;
  /** Names these students and no others. */
  readonly students?: readonly string[];
}

/** What only one kind of model can say of itself, from a sample of its students. */
export interface Review extends Diagnosis {
  readonly calibration: readonly CalibrationBin[];
  /** `chances` are for `skills`, which are positions in the model's. */
  student(
    student: number,
    skills: readonly number[],
  ): Partial<StudentSummary> & { overall: Measure; chances?: readonly (Measure | undefined)[] };
  /** The skills that a student has met, from their weakest, where that is not by their levels. */
  byStrength?(student: number): number[];
  item?(item: number): Partial<ItemSummary>;
  skill?(skill: number): Partial<SkillSummary>;
  readonly parts?: Partial<Analysis>;
}
