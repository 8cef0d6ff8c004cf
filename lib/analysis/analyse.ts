import type { QMatrix } from "../attempts/types.ts";
import { itemEmbeddings, qMatrix } from "../models/items.ts";
import { needAnswers } from "../models/answer-summary.ts";
import { withMastery } from "../models/learning/mastery.ts";
import { findItem, findStudent } from "../models/lookup.ts";
import { isLearning } from "../models/methods.ts";
import type { SkillModel } from "../models/model.ts";
import { trainingRecords } from "../models/test/records.ts";
import { type Notice, notice } from "../notices/notice.ts";
import { REVIEW_SETTINGS } from "../settings/review.ts";
import { checkSettings } from "../settings/setting.ts";
import { InputError } from "../text/errors.ts";
import { counted } from "../text/wording.ts";
import { countAnswers } from "./diagnostics/counts.ts";
import type { Finding } from "./diagnostics/finding.ts";
import { NO_ITEM_FIT } from "./diagnostics/item-fit.ts";
import { SAMPLE_LIMITS, sampleStudents } from "./diagnostics/scoresheet.ts";
import { type SkillStatistics, skillStatistics } from "./diagnostics/skills.ts";
import { NO_STUDENT_FIT } from "./diagnostics/students.ts";
import { checkDates } from "./learning/dates.ts";
import { reviewLearning } from "./learning/review.ts";
import { embeddingMap } from "./maps.ts";
import { reviewStudent, reviewTest } from "./review.ts";
import { aboutSample, sampled } from "./sampled.ts";
import { evenlySpaced, skillScales, testedSkills } from "./scales.ts";
import { marksOn, studentMarks } from "./scores/marks.ts";
import { whyNoCut } from "./scores/mastery.ts";
import { standings } from "./scores/standing.ts";
import {
  difficulties,
  itemParameters,
  type ItemSummary,
  levelOf,
  MOST_PROFILE_SKILLS,
  noIntervals,
  studentLabels,
  type StudentSummary,
} from "./summaries.ts";
import { tablesFor } from "./tables.ts";
import type { Analysis, AnalysisOptions, Review } from "./types.ts";

export { type Analysis, type AnalysisOptions, MOST_PROFILE_SKILLS };

const EXTREMES = 2;
const MOST_MAPPED_STUDENTS = 600;

/** It draws every sampled student's posterior, which takes seconds: keep the result. */
export function analyse(whole: SkillModel, options: AnalysisOptions = {}): Analysis {
  needAnswers(whole, "A report");
  const model = sampled(withMastery(whole, options.mastery), options.students);
  const { mostStudents = 5000, mostItems = 500 } = options;
  const { studentIds, itemIds } = model.responses;
  const asked = options.students &&
    [...new Set(options.students.map((id) => findStudent(model, id)))];
  const sample = [...new Set([...sampleStudents(model, SAMPLE_LIMITS), ...asked ?? []])];
  const { needs } = qMatrix(model);
  const statistics = skillStatistics(model);
  const byLevel = (student: number): number[] => skillsByLevel(model, needs, statistics, student);
  const likely = asked ?? sample.slice(0, mostStudents);
  const review = reviewOf(
    model,
    sample,
    options,
    new Map(likely.map((who) => [who, profileSkills(model, byLevel, who)])),
  );
  const skillsOf = (who: number): number[] =>
    profileSkills(model, review.byStrength ?? byLevel, who);

  const { answers } = countAnswers(model.responses, "item");
  const mostAnswered = [...itemIds.keys()].sort((a, b) => answers[b] - answers[a]);
  const faults = [...review.findings, ...review.worthALook]
    .filter(({ kind }) => kind !== "constant-item");
  const items = choose(mostAnswered, itemIds, faults.flatMap(({ items }) => items), mostItems);
  const students = asked ??
    choose(sample, studentIds, faults.flatMap(({ students }) => students), mostStudents);
  const isShown = (finding: Finding): boolean =>
    !asked || finding.students.every((id) => options.students!.includes(id));
  const embeddings = itemEmbeddings(model);
  const scales = skillScales(model, sample, needs, embeddings);
  const mapped = evenlySpaced(students, MOST_MAPPED_STUDENTS);
  const whichStudents = asked ? "those asked for" : "those with findings, and a random sample";

  return {
    method: model.method,
    counts: {
      students: whole.responses.studentIds.length,
      items: itemIds.length,
      responses: whole.responses.correct.length,
    },
    training: model.training,
    skills: statistics.map((own, skill) => ({
      ...own,
      ...scales[skill],
      ...review.skill?.(skill),
    })),
    items: items.map(itemSummariser(model, review)),
    students: students.map(studentSummariser(model, review, skillsOf)),
    findings: review.findings.filter(isShown),
    worthALook: review.worthALook.filter(isShown),
    verdict: review.verdict,
    calibration: review.calibration,
    itemMap: embeddingMap(embeddings, itemIds, items),
    studentMap: embeddingMap(model.students.estimate, studentIds, mapped),
    notices: [
      ...noIntervals(model),
      ...review.notices,
      ...aboutSample(whole, model),
      ...shown(items, itemIds, "item", "those with findings, and the most answered"),
      ...shown(students, whole.responses.studentIds, "student", whichStudents),
    ],
    tables: tablesFor(model, options),
    ...review.parts,
  };
}

/** One student in every skill, whether or not an analysis lists them. */
export function studentSummary(
  model: SkillModel,
  id: string,
  options: AnalysisOptions = {},
): StudentSummary {
  model = sampled(withMastery(model, options.mastery), [id]);
  const student = findStudent(model, id);
  checkOptions(model, options);
  const review = isLearning(model)
    ? reviewLearning(model, [student], options)
    : reviewStudent(model, student, options);
  return studentSummariser(model, review, () => [...model.skills.keys()])(student);
}

/** One item, whether or not an analysis lists it. It costs about as much as `diagnose`. */
export function itemSummary(model: SkillModel, id: string): ItemSummary {
  model = sampled(model);
  const item = findItem(model, id);
  return itemSummariser(model, reviewOf(model, sampleStudents(model, SAMPLE_LIMITS), {}))(item);
}

export function checkOptions(model: SkillModel, options: AnalysisOptions): void {
  if (options.cut !== undefined) {
    checkSettings(REVIEW_SETTINGS, { cut: options.cut });
    if (whyNoCut(model)) throw new InputError(whyNoCut(model));
  }
  if (options.date !== undefined) checkDates(model);
}

function reviewOf(
  model: SkillModel,
  sample: number[],
  options: AnalysisOptions,
  wanted = new Map<number, number[]>(),
): Review {
  checkOptions(model, options);
  return isLearning(model)
    ? reviewLearning(model, sample, options, wanted)
    : reviewTest(model, sample, options, wanted);
}

function itemSummariser(model: SkillModel, review: Review): (item: number) => ItemSummary {
  const counts = countAnswers(model.responses, "item");
  return (item) => ({
    ...itemParameters(model, counts, item),
    needs: difficulties(model, undefined, item),
    ...NO_ITEM_FIT,
    ...review.item?.(item),
  });
}

function studentSummariser(
  model: SkillModel,
  review: Pick<Review, "student">,
  skillsOf: (student: number) => number[],
): (student: number) => StudentSummary {
  const { firstResponse, weight } = trainingRecords(model);
  const standingOf = standings(model);
  return (student) => {
    const skills = skillsOf(student);
    const [first, end] = [firstResponse[student], firstResponse[student + 1]];
    const { chances, ...scores } = review.student(student, skills);
    return {
      id: model.responses.studentIds[student],
      ...studentLabels(model.responses, student),
      answers: weight?.subarray(first, end).filter(Boolean).length ?? end - first,
      earned: studentMarks(model, student),
      levels: skills.map((skill, at) => ({
        ...levelOf(model, student, skill),
        earned: marksOn(model, student, skill),
        ...chances?.[at] && { chance: chances[at] },
        standing: standingOf(student, skill),
      })),
      ...NO_STUDENT_FIT,
      ...scores,
    };
  };
}

/** All skills or, of many, the student's weakest and strongest among those that they met. */
function profileSkills(
  model: SkillModel,
  byStrength: (student: number) => number[],
  student: number,
): number[] {
  if (model.skills.length <= MOST_PROFILE_SKILLS) return [...model.skills.keys()];
  return byStrength(student).filter((_, at, { length }) =>
    at < EXTREMES || at >= length - EXTREMES
  );
}

function skillsByLevel(
  model: SkillModel,
  needs: QMatrix["needs"],
  statistics: readonly SkillStatistics[],
  student: number,
): number[] {
  const rank = (skill: number): number =>
    (levelOf(model, student, skill).estimate - statistics[skill].mean!) /
    (statistics[skill].deviation || 1);
  return testedSkills(model, needs, student).sort((a, b) => rank(a) - rank(b));
}

/** The first `count` of `candidates`, in the model's order. Up to half go to the `flagged`. */
function choose(
  candidates: readonly number[],
  ids: readonly string[],
  flagged: readonly string[],
  count: number,
): number[] {
  const urgent = new Set([...new Set(flagged)].slice(0, count / 2));
  const ranked = new Set([...candidates.filter((at) => urgent.has(ids[at])), ...candidates]);
  return [...ranked].slice(0, count).sort((a, b) => a - b);
}

function shown(some: number[], all: readonly string[], noun: string, which: string): Notice[] {
  if (some.length === all.length) return [];
  const message =
    `Of ${counted(all.length, noun)}, this lists ${some.length.toLocaleString("en")}: ` +
    `${which}. The exported tables have them all.`;
  return [notice("sampled", "info", message)];
}
