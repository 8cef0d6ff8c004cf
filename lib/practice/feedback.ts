// What to tell one student: their marks, their skills and what to do next. It speaks of nobody else.
import { checkOptions } from "../analysis/analyse.ts";
import type { Decision } from "../analysis/cut.ts";
import { momentOf } from "../analysis/learning/dates.ts";
import { progressOf, standingIn } from "../analysis/learning/standing.ts";
import { marksOn, type StudentMarks, studentMarks } from "../analysis/scores/marks.ts";
import { aboveCut } from "../analysis/scores/mastery.ts";
import { ExpectedScores } from "../analysis/scores/shares.ts";
import { levelOf, type Measure, studentLabels } from "../analysis/summaries.ts";
import type { TableOptions } from "../analysis/tables/table.ts";
import { type QuizResult, termResults } from "../analysis/term.ts";
import type { Marks } from "../attempts/views/marks.ts";
import { passes } from "../attempts/views/steps.ts";
import { needAnswers } from "../models/answer-summary.ts";
import { hasDiscreteLevels, itemsOf } from "../models/items.ts";
import { withMastery } from "../models/learning/mastery.ts";
import { findStudent } from "../models/lookup.ts";
import { isLearning } from "../models/methods.ts";
import type { LearningModel, SkillModel, TestModel } from "../models/model.ts";
import { fullMarksAt } from "../models/test/overall.ts";
import { blanksOf, scoredRecords } from "../models/test/records.ts";
import { mean } from "../statistics/moments.ts";
import { nextAfter } from "./next.ts";

export interface Feedback {
  readonly id: string;
  readonly name?: string;
  readonly marks: StudentMarks;
  /** The skills that they were asked about, weakest first. */
  readonly skills: readonly SkillFeedback[];
  /** Questions to work on, the most useful first. */
  readonly next: readonly NextQuestion[];
  /** For a test: the share of its marks that they would average, and the same on its anchor test. */
  readonly overall?: Measure;
  readonly anchorScore?: Measure;
  /** With a cut. */
  readonly result?: { readonly cut: number; readonly decision: Decision };
  /** Their marks in each of several quizzes. */
  readonly term?: readonly QuizResult[];
  /** For a practice log, the moment that it speaks of, in words. */
  readonly when?: string;
}

export interface SkillFeedback {
  readonly skill: string;
  readonly marks: Marks;
  /** The share of the marks that they can expect on the skill's questions. */
  readonly chance: Measure;
  /** `unclear` is where their marks in the skill and their other answers point opposite ways. */
  readonly verdict: "weak" | "fair" | "strong" | "unclear" | "mastered" | "fading";
  /** Whether the verdict holds throughout the 90% interval. */
  readonly isSure: boolean;
  /** Where a fit found the skill and it has no name to go by, the questions that need it. */
  readonly items?: readonly string[];
}

export interface NextQuestion {
  readonly item: string;
  readonly skill?: string;
  /** In a test, what they earned on it. */
  readonly marks?: Marks & { readonly isBlank: boolean };
}

/** A skill is weak below the first share of the marks, and strong from the second. A cut widens them. */
const [WEAK, STRONG] = [0.5, 0.75];
const MOST_NEXT = 5;

/** One student's feedback, as `report --each` prints it. */
export function studentFeedback(
  model: SkillModel,
  student: string,
  options: TableOptions = {},
): Feedback {
  return feedbackFrom(model, options)(findStudent(model, student));
}

/** The same for any number of the model's students, by position. */
export function feedbackFrom(
  model: SkillModel,
  options: TableOptions,
): (student: number) => Feedback {
  needAnswers(model, "Feedback");
  checkOptions(model, options);
  model = withMastery(model, options.mastery);
  const partsOf = isLearning(model) ? onPractice(model, options.date) : onTest(model, options.cut);
  const termOf = termResults(model.responses);
  return (student) => {
    const { name } = studentLabels(model.responses, student);
    const parts = partsOf(student);
    return {
      id: model.responses.studentIds[student],
      ...name && { name },
      marks: studentMarks(model, student),
      ...model.responses.quiz && { term: termOf(student) },
      ...parts,
      skills: parts.skills.toSorted((a, b) => a.chance.estimate - b.chance.estimate),
    };
  };
}

type Parts = (student: number) => Omit<Feedback, "id" | "name" | "marks">;

function onTest(model: TestModel, cut?: number): Parts {
  const scores = new ExpectedScores(model);
  const [weak, strong] = [Math.min(WEAK, cut ?? 1), Math.max(STRONG, cut ?? 0)];
  const verdictAt = (share: number): SkillFeedback["verdict"] =>
    share < weak ? "weak" : share < strong ? "fair" : "strong";
  const { itemIds } = model.responses;
  return (student) => {
    const { overall, anchorScore, chances } = scores.draw(student).summary([
      ...model.skills.keys(),
    ]);
    const skills = model.skills.flatMap((skill, k) => {
      const [marks, chance] = [marksOn(model, student, k), chances[k]];
      if (marks.outOf === 0 || !chance) return [];
      // A level that is the chance of mastery says more than questions that also need other skills.
      const basis = hasDiscreteLevels(model) ? levelOf(model, student, k) : chance;
      const [byModel, byMarks] = [basis.estimate, marks.earned / marks.outOf].map(verdictAt);
      const isOpposed = byModel !== byMarks && byModel !== "fair" && byMarks !== "fair";
      return {
        ...{ skill, marks, chance, verdict: isOpposed ? "unclear" as const : byModel },
        isSure: byModel === byMarks && holdsThroughout(basis, verdictAt),
        ...!model.training.expertQ && { items: scores.bySkill[k].map((item) => itemIds[item]) },
      };
    });
    return {
      ...{ overall, skills, next: lostMarks(model, scores, student, chances) },
      ...anchorScore && { anchorScore },
      ...cut !== undefined &&
        { result: { cut, decision: aboveCut(model, scores, student, cut).decision } },
    };
  };
}

/** The questions on which they lost marks, led by those where they can expect to win most back. */
function lostMarks(
  model: TestModel,
  scores: ExpectedScores,
  student: number,
  chances: readonly (Measure | undefined)[],
): NextQuestion[] {
  const { firstResponse, item, correct, credit } = scoredRecords(model);
  const blank = new Set(blanksOf(model.responses, student).sure);
  const weakestOf = (item: number): number =>
    itemsOf(model)[item].needs.map(({ skill }) => skill).sort((a, b) =>
      chances[a]!.estimate - chances[b]!.estimate
    )[0];
  const best = new Map<number, number>();
  for (let at = firstResponse[student]; at < firstResponse[student + 1]; at++) {
    best.set(item[at], Math.max(best.get(item[at]) ?? 0, (credit ?? correct)[at]));
  }
  return [...best].filter(([, share]) => !passes(share, 1)).map(([item, share]) => {
    const outOf = fullMarksAt(model, item);
    return {
      item,
      outOf,
      earned: outOf * share,
      gain: outOf * (mean(scores.draws([item])) - share),
    };
  }).sort((a, b) => b.gain - a.gain).slice(0, MOST_NEXT).map(({ item, earned, outOf }) => ({
    item: model.responses.itemIds[item],
    skill: model.skills[weakestOf(item)],
    marks: { earned, outOf, isBlank: blank.has(item) },
  }));
}

function onPractice(model: LearningModel, date?: string): Parts {
  const moment = date === undefined ? undefined : momentOf(model, date);
  return (student) => {
    const time = moment?.timeFor(student);
    const progress = progressOf(model, student, time);
    const verdictAt = (chance: number): SkillFeedback["verdict"] =>
      chance >= progress.mastery ? "mastered" : chance < WEAK ? "weak" : "fair";
    const skills = [...progress.practised].filter((k) => k < model.skills.length).map((k) => {
      const { chance, state } = standingIn(model, progress, k, time);
      return {
        skill: model.skills[k],
        marks: marksOn(model, student, k),
        chance,
        verdict: state === "fading" ? state : verdictAt(chance.estimate),
        isSure: holdsThroughout(chance, verdictAt),
      };
    });
    const next = nextAfter(model, model.responses, student, { count: MOST_NEXT, time })
      .map(({ item, skill }) => ({ item, skill }));
    return { skills, next, when: moment?.words ?? "at your last answer" };
  };
}

function holdsThroughout({ low, high }: Measure, verdictAt: (share: number) => string): boolean {
  return low !== null && high !== null && verdictAt(low) === verdictAt(high);
}
