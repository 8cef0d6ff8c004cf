// All that a page says of one student or item, which the analysis of a large model may leave out.
import { itemSummary, studentSummary } from "../../analysis/analyse.ts";
import { momentOf } from "../../analysis/learning/dates.ts";
import { type Journey, studentJourney } from "../../analysis/learning/journey.ts";
import type { SkillStanding } from "../../analysis/learning/standing.ts";
import { nearestItems, nearestStudents } from "../../analysis/neighbours.ts";
import type { ItemSummary, StudentSummary } from "../../analysis/summaries.ts";
import type { TableOptions } from "../../analysis/tables.ts";
import { type QuizResult, termResults } from "../../analysis/term.ts";
import { NO_OPTION } from "../../attempts/types.ts";
import type { SkillModel } from "../../models/model.ts";
import { isLearning } from "../../models/methods.ts";
import type { LearningModel, TestModel } from "../../models/model.ts";
import { leftOutChances } from "../../models/test/families.ts";
import { blanksOf } from "../../models/test/records.ts";
import { notice } from "../../notices/notice.ts";
import { nextItems } from "../../practice/next.ts";
import type { Suggestion } from "../../practice/suggestion.ts";
import { inFields } from "../../settings/fields.ts";
import { InputError } from "../../text/errors.ts";
import { matching, type Named } from "../runs/search.ts";

interface Question extends TableOptions {
  readonly model: SkillModel;
  readonly id: string;
  /** What the stored analysis says of it, if it is among those listed there. */
  readonly listed?: unknown;
}

export interface GivenAnswer {
  readonly item: string;
  readonly correct: boolean;
  /** What the student's other answers gave it; under a model of learning, their earlier ones. */
  readonly chance: number;
  /** With partial credit. */
  readonly marks?: readonly [earned: number, full: number];
  /** The option that they chose. */
  readonly choice?: string;
  /** In a log. */
  readonly skills?: readonly string[];
  readonly when?: string;
}

export interface StudentDetails extends StudentSummary {
  readonly given: readonly GivenAnswer[];
  readonly practise: readonly Suggestion[];
  readonly neighbours: readonly Named[];
  readonly term?: readonly QuizResult[];
  /** Only a test has the first two, and only a model of learning the others. */
  readonly measure?: readonly Suggestion[];
  readonly skipped?: readonly string[];
  readonly review?: readonly Suggestion[];
  readonly journey?: Journey;
}

export interface ItemDetails extends ItemSummary {
  readonly neighbours: readonly Named[];
}

const SUGGESTIONS = 3;
const MOST_REVIEWED = 12;
const MOST_FOUND = 20;

export function studentDetails(
  { model, id, cut, date }: Question,
): StudentDetails | undefined {
  const { studentIds, studentNames } = model.responses;
  if (!studentIds.includes(id)) return undefined;
  const next = (goal: "practise" | "measure", time?: number): Suggestion[] =>
    nextItems(model, id, { goal, time, count: SUGGESTIONS });
  const common = {
    ...studentSummary(model, id, { cut }),
    term: termResults(model.responses)(studentIds.indexOf(id)),
    neighbours: nearestStudents(model, id).map(({ id }) => ({
      id,
      name: studentNames?.[studentIds.indexOf(id)],
    })),
  };
  if (!isLearning(model)) {
    return {
      ...common,
      given: testAnswers(model, studentIds.indexOf(id)),
      skipped: blanksOf(model.responses, studentIds.indexOf(id)).sure.map((item) =>
        model.responses.itemIds[item]
      ),
      practise: next("practise"),
      measure: next("measure"),
    };
  }
  const journey = journeyTo(model, id, date);
  const time = journey.ahead?.time;
  const due = journey.skills.map((own) => ({
    skill: own.skill,
    ...own.kept ?? own as SkillStanding,
  }))
    .filter(({ state }) => state === "fading")
    .sort((a, b) => a.chance.estimate - b.chance.estimate);
  return {
    ...common,
    journey,
    given: journey.answers,
    practise: next("practise", time),
    review: due.slice(0, MOST_REVIEWED)
      .flatMap(({ skill }) => nextItems(model, id, { goal: "review", skill, time, count: 1 })),
  };
}

export function itemDetails({ model, id, listed }: Question): ItemDetails | undefined {
  if (!model.responses.itemIds.includes(id)) return undefined;
  return {
    ...listed as ItemSummary ?? itemSummary(model, id),
    neighbours: nearestItems(model, id),
  };
}

export function findUnlisted(
  input: { model: SkillModel; kind: "student" | "item"; search: string; listed: readonly string[] },
): Named[] {
  const { responses } = input.model;
  const names = input.kind === "student" ? responses.studentNames : undefined;
  const listed = new Set(input.listed);
  return responses[`${input.kind}Ids`].map((id, at) => ({ id, name: names?.[at] }))
    .filter(({ id }) => !listed.has(id)).filter(matching(input.search)).slice(0, MOST_FOUND);
}

/** Why the date cannot be asked about, or else what to beware of in the answer. */
export function dateRemarks(
  { model, date }: { model: SkillModel; date: string },
): { isUsable: boolean; remarks: readonly string[] } {
  try {
    return { isUsable: true, remarks: momentOf(model, date).notices.map(inFields) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { isUsable: false, remarks: [inFields(error)] };
  }
}

/** A date that cannot be used is a warning beside its field, and no reason to refuse the page. */
function journeyTo(model: LearningModel, id: string, date?: string): Journey {
  try {
    return studentJourney(model, id, { date });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...studentJourney(model, id), notices: [notice("unusable-date", "warning", error)] };
  }
}

function testAnswers(model: TestModel, who: number): GivenAnswer[] {
  const { itemIds, student, item, correct, credit, fullMarks, option, options } = model.responses;
  const first = student.indexOf(who);
  return Array.from(leftOutChances(model, who), (chance, place) => {
    const [at, own] = [first + place, item[first + place]];
    return {
      item: itemIds[own],
      correct: correct[at] === 1,
      chance,
      marks: fullMarks && [(credit ?? correct)[at] * fullMarks[own], fullMarks[own]],
      choice: options?.[own].names[option?.[at] ?? NO_OPTION],
    };
  });
}
