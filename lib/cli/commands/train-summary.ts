import { sampleStudents } from "../../analysis/diagnostics/scoresheet.ts";
import { compareGroups } from "../../analysis/groups/compare.ts";
import { difByItem } from "../../analysis/groups/dif.ts";
import type { GroupSummary } from "../../analysis/groups/means.ts";
import { doubtsAboutGains } from "../../analysis/learning/findings.ts";
import { retestInWords } from "../../analysis/learning/gain.ts";
import { type SkillCourse, skillCourses } from "../../analysis/learning/skills.ts";
import { traceLog } from "../../analysis/learning/traced-log.ts";
import { doubtsAboutFit } from "../../models/cautions.ts";
import { qMatrix } from "../../models/items.ts";
import { chanceInWords } from "../../models/learning/progress.ts";
import { can, isLearning } from "../../models/methods.ts";
import {
  hasSteps,
  type HeldOutFit,
  type LearningModel,
  type SkillModel,
  type TestModel,
} from "../../models/model.ts";
import {
  ABOUT_RECURRENCE,
  describeCloseCall,
  describeRecurrence,
  sureSkills,
} from "../../models/skill-choice.ts";
import { counted, listed, percent, quoted } from "../../text/wording.ts";
import { columns, inFlags } from "../output.ts";

const MOST_ROWS = 20;
const SUMMARY_SAMPLE = { mostStudents: 5000, mostAnswers: 100_000 };

/** What a fit found, for a person to read. */
export function describeFit(model: SkillModel, seconds: number): string {
  const { epochs, converged, heldOut } = model.training;
  const loss = hasSteps(model) ? "log loss of the exact mark" : "log loss";
  const facts = columns([
    ...doubtsAboutFit(model.training).map((doubt) => ["Take care", inFlags(doubt)]),
    ["Fitted", `${counted(model.skills.length, "skill")} with the ${model.method} method`],
    [
      converged ? "Converged" : "Did not converge",
      `after ${counted(epochs, "epoch")}, in ${seconds.toFixed(2)} s`,
    ],
    [
      "Held-out fit",
      heldOut
        ? `${loss} ${describeHeldOut(heldOut)}`
        : isLearning(model) && model.isRefit
        ? "not measured, since the earlier model may have seen any of these students"
        : "these answers are too few or too alike to judge it",
    ],
  ]);
  const findings = isLearning(model) ? [describeLearning(model)] : [
    describeSkills(model),
    describeCloseCall(model.skills.length, model.skillChoice),
    describeRuns(model),
    describeGroups(model),
  ];
  return [facts, ...findings].filter(Boolean).join("\n\n");
}

function describeHeldOut({ responses, logLoss, itemMeansLogLoss }: HeldOutFit): string {
  const gain = 100 * (1 - logLoss / itemMeansLogLoss);
  const verdict = gain >= 0 ? `${gain.toFixed(1)}% better` : "worse";
  return `${logLoss.toFixed(4)} on ${counted(responses, "answer")}, ${verdict} than item means ` +
    `(${itemMeansLogLoss.toFixed(4)})`;
}

function describeSkills(model: TestModel): string {
  const { recurrence } = model;
  const { itemIds, needs, skills } = qMatrix(model);
  const tableOf = (some: number[]): string =>
    firstRows(some, "skill", (skill) => {
      const items = itemIds.filter((_, item) => needs[item].includes(skill));
      const recurs = recurrence ? [describeRecurrence(recurrence[skill])] : [];
      return [bare(skills[skill]), counted(items.length, "item"), ...recurs, listed(items)];
    });
  const isSure = sureSkills(model);
  if (!isSure) return tableOf([...skills.keys()]);
  const parts = [true, false].flatMap((wanted) => {
    const some = [...skills.keys()].filter((skill) => isSure[skill] === wanted);
    return some.length > 0 ? `${wanted ? "Sure" : "Not sure"}\n${tableOf(some)}` : [];
  });
  return [...parts, ABOUT_RECURRENCE].join("\n\n");
}

function describeRuns({ neighbours }: TestModel): string | undefined {
  return neighbours &&
    "For the runs as a bundles file: skillspace export MODEL --table bundles --out bundles.csv";
}

function describeLearning(model: LearningModel): string {
  const courses = skillCourses(model, traceLog(model, sampleStudents(model, SUMMARY_SAMPLE)))
    .filter(({ students }) => students > 0)
    .sort((a, b) => b.students - a.students);
  const gainOf = ({ start, end, retest }: SkillCourse): string => {
    if (start !== null) return `${chanceInWords(start)} to ${chanceInWords(end!)}`;
    return retest ? `${retestInWords(retest)} points on repeated items` : "cannot tell";
  };
  const table = firstRows(courses, "skill", (course) => [
    bare(course.name),
    String(course.tries),
    percent(course.shareRight!),
    gainOf(course),
  ], ["Skill", "Usual tries", "Right", "Mean chance, before and after practice"]);
  const unknown = doubtsAboutGains(model).find(({ kind }) => kind === "gain-unknown");
  return unknown
    ? `${table}\n\n${unknown.message} The table student-skills has each student's standing.`
    : table;
}

function describeGroups(model: TestModel): string | undefined {
  if ((model.responses.groupIds?.length ?? 0) < 2 || !can(model, "giveIntervals")) return undefined;
  const comparison = compareGroups(model, difByItem(model));
  const gapOf = ({ levels: [{ difference }] }: GroupSummary, at: number): string => {
    if (at === 0 || !difference) return at === 0 ? "reference" : "cannot tell";
    const [estimate, low, high] = [difference.estimate, difference.low!, difference.high!].map((
      value,
    ) => value.toFixed(2));
    return `${estimate} (${low} to ${high})`;
  };
  const { groups, onAllItems } = comparison;
  const table = firstRows(groups, "group", (group, at) => [
    bare(group.name),
    group.students.toLocaleString("en"),
    gapOf(group, at),
    ...onAllItems ? [gapOf(onAllItems[at], at)] : [],
  ], [
    "Group",
    "Students",
    "Difference in SDs (90% interval)",
    ...onAllItems ? ["On all items"] : [],
  ]);
  return [table, ...comparison.notices.map(inFlags)].join("\n\n");
}

function firstRows<T>(
  values: readonly T[],
  noun: string,
  rowOf: (value: T, at: number) => string[],
  headings?: string[],
): string {
  const rows = values.slice(0, MOST_ROWS).map(rowOf);
  const hidden = values.length - rows.length;
  return columns(headings ? [headings, ...rows] : rows) +
    (hidden > 0 ? `\n…and ${counted(hidden, `more ${noun}`)}` : "");
}

function bare(name: string): string {
  return quoted(name).slice(1, -1);
}
