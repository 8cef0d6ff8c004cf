// Each group's mean, and how far it lies from the reference group's.
import { unlinkedSets } from "../../attempts/views/linked-sets.ts";
import type { TestModel } from "../../models/model.ts";
import { Z_90 } from "../../statistics/intervals.ts";
import { weightedMean } from "../../statistics/weighted.ts";
import { countAnswers, finite } from "../diagnostics/counts.ts";
import { sampleStudents, samplingWeightOf } from "../diagnostics/scoresheet.ts";
import { marksOn } from "../scores/marks.ts";
import { ExpectedScores } from "../scores/shares.ts";
import type { Measure } from "../summaries.ts";
import { groupMembers } from "./members.ts";
import { groupMoments, type Moments } from "./moments.ts";

/** A figure is null where the group's answers cannot give it. */
export interface GroupLevel {
  /** A position in the skills, or null for the whole test, whose scale is the share of its marks. */
  readonly skill: number | null;
  readonly mean: Measure | null;
  readonly deviation: number | null;
  /** From the reference group, in their pooled standard deviation. */
  readonly difference: Measure | null;
}

export interface GroupSummary {
  readonly name: string;
  readonly students: number;
  /** Of the marks on the items that its students were set. */
  readonly share: number | null;
  /** The whole test first, and then each skill. */
  readonly levels: readonly GroupLevel[];
}

/** Of more students than this in all, a random sample of each group is taken. */
const MOST_STUDENTS = 10_000;
const LEAST_SAMPLE = 200;
/** A skill with fewer items left would only echo the other skills. */
const FEWEST_ITEMS = 3;

/** The answers to `leftOut` items have no say, so that they cannot pass for a gap in skill. */
export function groupMeans(model: TestModel, leftOut: ReadonlySet<number>): GroupSummary[] {
  const { responses } = model;
  const { answers } = countAnswers(responses, "student");
  const weight = Float32Array.from(answers, (_, student) => samplingWeightOf(responses, student));
  const members = groupMembers(responses, sampleStudents(model).filter((who) => answers[who] > 0));
  const sample = Math.max(LEAST_SAMPLE, MOST_STUDENTS / members.length);
  const shares = new ExpectedScores(model);
  const isThin = shares.bySkill
    .map((items) => items.filter((item) => !leftOut.has(item)).length < FEWEST_ITEMS);
  const moments = members.map((students) =>
    groupMoments(model, shares, students.slice(0, sample), leftOut)
      .map((own, scale) => isThin[scale - 1] ? null : own)
  );
  const reference = new Set(members[0]);
  const apart = new Set(
    unlinkedSets(responses, model.anchor?.fixedItems)
      .flatMap(({ students }) => students.some((who) => reference.has(who)) ? [] : students),
  );
  return members.map((students, group) => ({
    name: responses.groupIds![group],
    students: students.length,
    share: finite(weightedMean(students, weight, (student) => {
      const { earned, outOf } = marksOn(model, student);
      return earned / outOf;
    })),
    levels: moments[group].map((own, scale) => ({
      skill: scale === 0 ? null : scale - 1,
      mean: own && measure(own.mean, own.error),
      deviation: own && Math.sqrt(own.variance),
      difference: group > 0 && students.some((who) => !apart.has(who))
        ? difference(own, moments[0][scale])
        : null,
    })),
  }));
}

/** Cohen's d, whose variance gains d² / 2n from the standard deviation's own error. */
function difference(own: Moments | null, reference: Moments | null): Measure | null {
  if (!own || !reference) return null;
  const count = own.count + reference.count;
  const pooled = (own.count * own.variance + reference.count * reference.variance) / count;
  if (pooled < 1e-9) return null;
  const gap = (own.mean - reference.mean) / Math.sqrt(pooled);
  return measure(
    gap,
    Math.sqrt((own.error ** 2 + reference.error ** 2) / pooled + gap ** 2 / (2 * count)),
  );
}

function measure(estimate: number, error: number): Measure {
  return { estimate, low: estimate - Z_90 * error, high: estimate + Z_90 * error };
}
