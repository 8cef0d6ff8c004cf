// What a page shows of a model of learning, besides what it shows of any model.
import type { Notice } from "../../notices/notice.ts";
import type { MapReview } from "../skill-map/review.ts";
import type { CurvePoint } from "./curves.ts";
import type { Moment } from "./dates.ts";
import type { Journey } from "./journey.ts";
import type { SkillCourse } from "./skills.ts";

export interface LearningAnalysis {
  readonly skills: readonly SkillLearning[];
  /** What the answers leave open about the skills' gains. */
  readonly doubts: readonly Notice[];
  /** The chance from which a skill is mastered. */
  readonly mastery: number;
  readonly map: MapReview;
  /** Whether it can say what is kept by a date. */
  readonly hasDates: boolean;
  /** The time of which `kept` speaks, in words. */
  readonly ahead?: Pick<Moment, "words" | "notices">;
  /** Those of the students who were asked for, or of a few others. */
  readonly journeys: readonly Journey[];
  /** For a method that has them, each skill's parameters by their usual names. */
  readonly parameters?: Readonly<Record<string, readonly number[]>>;
}

export interface SkillLearning extends SkillCourse {
  /** As far as enough students went. */
  readonly curve: readonly CurvePoint[];
  /** The mean chance that those who tried it will have by then. */
  readonly kept?: number | null;
}
