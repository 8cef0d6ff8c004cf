import { qMatrix } from "../../models/items.ts";
import { levelVariances } from "../../models/level-variance.ts";
import { memoised } from "../../models/memoised.ts";
import { can } from "../../models/methods.ts";
import type { SkillModel, TestModel } from "../../models/model.ts";
import { describeRecurrence } from "../../models/skill-choice.ts";
import { familyOf } from "../../models/test/families.ts";
import { trainingRecords } from "../../models/test/records.ts";
import { Z_90 } from "../../statistics/intervals.ts";
import { decimal } from "../../text/decimal.ts";
import { counted, listed, percent, quoted } from "../../text/wording.ts";
import type { RawScores } from "../reliability.ts";
import { doubt, type Finding, finding } from "./finding.ts";
import { samplingWeightOf } from "./scoresheet.ts";
import { SMALL_CLASS } from "./significance.ts";

export interface SkillStatistics {
  readonly name: string;
  /** How many items need it. */
  readonly items: number;
  /** How many students answered one of those. The figures below are about them. */
  readonly students: number;
  /** Of their estimates. */
  readonly mean: number | null;
  readonly deviation: number | null;
  /** The share of the variance in levels that the estimates capture. A `joint` model has none. */
  readonly reliability: number | null;
}

const FEWEST_ITEMS = 3;
const LOW_RELIABILITY = 0.5;
const ALIKE = 0.95;

export const skillStatistics = /* @__PURE__ */ memoised(measureSkills);

function measureSkills(model: SkillModel): readonly SkillStatistics[] {
  const { needs } = qMatrix(model);
  const { estimate } = model.students;
  const { firstResponse, item } = trainingRecords(model);
  const sums = model.skills.map(() => (
    { items: 0, students: 0, last: -1, weights: 0, levels: 0, squares: 0, errors: 0 }
  ));
  for (const skill of needs.flat()) sums[skill].items++;
  const varianceAt = levelVariances(model);
  for (let student = 0; student < firstResponse.length - 1; student++) {
    const weight = samplingWeightOf(model.responses, student);
    let unmet = sums.length;
    for (let at = firstResponse[student]; unmet > 0 && at < firstResponse[student + 1]; at++) {
      for (const skill of needs[item[at]]) {
        const total = sums[skill];
        if (total.last === student) continue;
        const cell = student * sums.length + skill;
        unmet--;
        total.last = student;
        total.students++;
        total.weights += weight;
        total.levels += weight * estimate[cell];
        total.squares += weight * estimate[cell] ** 2;
        total.errors += weight * varianceAt(cell);
      }
    }
  }
  return sums.map(({ items, students, weights, levels, squares, errors }, skill) => {
    const counts = { name: model.skills[skill], items, students };
    if (weights === 0) return { ...counts, mean: null, deviation: null, reliability: null };
    const mean = levels / weights;
    const variance = Math.max(0, squares / weights - mean * mean);
    const reliability = errors > 0 ? variance / (variance + errors / weights) : null;
    return { ...counts, mean, deviation: Math.sqrt(variance), reliability };
  });
}

/** skills × skills, among the students' true levels. */
export function skillCorrelations(model: TestModel): number[][] {
  const [{ skills }, family] = [model, familyOf(model)];
  return skills.map((_, first) =>
    skills.map((_, second) => first === second ? 1 : family.correlation(model, first, second))
  );
}

export function skillFindings(
  model: TestModel,
  skills: readonly SkillStatistics[],
  { subscores }: RawScores,
): Finding[] {
  const thin = skills.flatMap(({ name, items, students, reliability }) => {
    const about = { skills: [name] };
    if (items < FEWEST_ITEMS) {
      const count = items === 0 ? "no item" : `only ${counted(items, "item")}`;
      return finding("thin-skill", about, `${quoted(name)} is needed by ${count}.`);
    }
    if (reliability === null || reliability >= LOW_RELIABILITY) return [];
    const message = `${quoted(name)} has a reliability of ${reliability.toFixed(2)}: ` +
      "the answers reveal less than half of how students differ in it.";
    // The share that is error is uncertain by about √(2 / n) of itself (Feldt, 1965).
    const isFirm = students >= SMALL_CLASS ||
      (1 - reliability) * (1 - Z_90 * Math.sqrt(2 / students)) > 1 - LOW_RELIABILITY;
    return (isFirm ? finding : doubt)("thin-skill", about, message);
  });
  const found = [...thin, ...alikeSkills(model)];
  const named = new Set(found.flatMap(({ skills }) => skills));
  const redundant = skills.flatMap(({ name, items }, skill) => {
    const subscore = subscores[skill];
    // The raw score of a skill that every item needs is the total, whatever its level adds.
    const isTotal = items === model.responses.itemIds.length;
    if (subscore?.worthReporting !== "no" || named.has(name) || isTotal) return [];
    const message =
      `${quoted(name)} is not worth reporting on its own (α ${
        decimal(subscore.alpha)
      }): the total score explains ${percent(subscore.fromTotal)} of the true differences on its ` +
      "items, and its own score adds next to nothing to that.";
    return finding("redundant-skill", { skills: [name] }, message);
  });
  return [...found, ...redundant, ...nonRecurringSkills(model)];
}

function nonRecurringSkills({ skills, recurrence }: TestModel): Finding[] {
  if (!recurrence) return [];
  const absent = skills.filter((_, skill) =>
    describeRecurrence(recurrence[skill]) === describeRecurrence(0)
  );
  if (absent.length === 0) return [];
  const message = `Separate halves of the students do not both show ${listed(absent)}, ` +
    `so read little into ${absent.length > 1 ? "them" : "it"}.`;
  return [doubt("thin-skill", { skills: absent }, message)];
}

function alikeSkills(model: TestModel): Finding[] {
  if (!can(model, "giveIntervals")) return [];
  const correlations = skillCorrelations(model);
  let clusters = model.skills.map((_, skill) => [skill]);
  for (const [skill, row] of correlations.entries()) {
    const isJoined = (cluster: number[]): boolean =>
      cluster.some((other) => other === skill || row[other] >= ALIKE);
    clusters = [...clusters.filter((own) => !isJoined(own)), clusters.filter(isJoined).flat()];
  }
  return clusters.filter(({ length }) => length > 1).map((cluster) => {
    const alike = model.skills.filter((_, skill) => cluster.includes(skill));
    const message = alike.length === model.skills.length
      ? "All of the skills rise and fall together. One skill is all that these answers support."
      : `${listed(alike)} rise and fall together, with correlations of ${ALIKE} or more.`;
    return finding("alike-skills", { skills: alike }, message);
  });
}
