// Students and items side by side on each skill's scale.
import { levelVariances } from "../models/level-variance.ts";
import { can } from "../models/methods.ts";
import type { SkillModel } from "../models/model.ts";
import { mean, sum } from "../statistics/moments.ts";
import { firstAttempts, samplingWeightOf } from "./diagnostics/scoresheet.ts";

export interface SkillScale {
  /** A histogram of the levels of the students who answered one of the skill's items. */
  readonly levels: readonly { from: number; to: number; share: number }[];
  /** The skill's items, easiest first. Of many, an evenly spaced few. */
  readonly difficulties: readonly { item: string; difficulty: number }[];
  /** The standard error of the levels in each bin of the histogram, where the model has any. */
  readonly errors?: readonly { level: number; error: number; students: number }[];
}

interface Placed {
  readonly level: number;
  readonly error: number;
  readonly weight: number;
}

type Needs = readonly (readonly number[])[];

const MOST_BINS = 24;
const MOST_ITEMS = 40;

/** `embeddings` are the items'. */
export function skillScales(
  model: SkillModel,
  students: readonly number[],
  needs: Needs,
  embeddings: Float32Array,
): SkillScale[] {
  const width = model.skills.length;
  const scales = model.skills.map(() => ({ placed: [] as Placed[], items: [] as number[] }));
  needs.forEach((skills, item) => skills.forEach((skill) => scales[skill].items.push(item)));
  const { estimate } = model.students;
  const varianceAt = levelVariances(model);
  for (const student of students) {
    const weight = samplingWeightOf(model.responses, student);
    for (const skill of testedSkills(model, needs, student)) {
      const cell = student * width + skill;
      const error = Math.sqrt(varianceAt(cell));
      scales[skill].placed.push({ level: estimate[cell], error, weight });
    }
  }
  return scales.map(({ placed, items }, skill) => {
    const difficulties = items.map((item) => ({
      item: model.responses.itemIds[item],
      difficulty: embeddings[item * width + skill],
    })).sort((a, b) => a.difficulty - b.difficulty);
    const bins = binned(placed);
    const weightOf = (some: readonly Placed[]): number => sum(some.map(({ weight }) => weight));
    const total = weightOf(placed) || 1;
    const errors = bins.filter(({ members }) => members.length > 0).map(({ members }) => ({
      level: mean(members.map(({ level }) => level)),
      error: Math.sqrt(mean(members.map(({ error }) => error * error))),
      students: members.length,
    }));
    return {
      levels: bins.map(({ from, to, members }) => ({ from, to, share: weightOf(members) / total })),
      difficulties: evenlySpaced(difficulties, MOST_ITEMS),
      ...can(model, "giveIntervals") && { errors },
    };
  });
}

/** The skills that a student's answers bear on directly. */
export function testedSkills(model: SkillModel, needs: Needs, student: number): number[] {
  const { item } = model.responses;
  return [...new Set(firstAttempts(model, student).flatMap((at) => needs[item[at]]))];
}

/** At most `count` of the values, the first and the last among them. */
export function evenlySpaced<T>(values: readonly T[], count: number): T[] {
  if (values.length <= count) return [...values];
  const gap = (values.length - 1) / (count - 1);
  return Array.from({ length: count }, (_, at) => values[Math.round(at * gap)]);
}

function binned(placed: readonly Placed[]): { from: number; to: number; members: Placed[] }[] {
  const levels = placed.map(({ level }) => level);
  const count = Math.min(MOST_BINS, Math.ceil(Math.sqrt(levels.length)));
  const lowest = Math.min(...levels);
  const step = Math.max((Math.max(...levels) - lowest) / count, 0.02);
  const bins = Array.from({ length: count }, (_, bin) => (
    { from: lowest + bin * step, to: lowest + (bin + 1) * step, members: [] as Placed[] }
  ));
  for (const one of placed) {
    bins[Math.min(count - 1, Math.floor((one.level - lowest) / step))].members.push(one);
  }
  return bins;
}
