// The tables of a test that have a row for each student.
import type { SkillModel, TestModel } from "../../models/model.ts";
import { scoredRecords } from "../../models/test/records.ts";
import { type Notice, notice } from "../../notices/notice.ts";
import { say, setting, type Text } from "../../text/message.ts";
import { countAnswers, finite } from "../diagnostics/counts.ts";
import { unlinkedGroups } from "../diagnostics/scale.ts";
import { studentFit } from "../diagnostics/students.ts";
import {
  FAR_FROM_MARKS,
  isFarFromMarks,
  marksOn,
  type StudentMarks,
  studentMarks,
} from "../scores/marks.ts";
import { describeMastery, mastery, undecidedNotices, whyNoCut } from "../scores/mastery.ts";
import { standings } from "../scores/standing.ts";
import { type Measure, noIntervals, studentLabels } from "../summaries.ts";
import { PLAUSIBLE_VALUES, type TableCache } from "./cache.ts";
import {
  type Cell,
  type Heading,
  type ModelTable,
  type Rows,
  skillHeadings,
  table,
  type TableOptions,
  type TableSource,
} from "./table.ts";

export const MARK_COLUMNS = ["marks", "out_of", "blank"];

export const STUDENT_TABLES = {
  "overall": {
    holds: "Each student's marks, and their expected share of the marks on all items",
    make: overallTable,
  },
  "student-skills": {
    holds: "Each student's chance on each skill's items, and their standing in it",
    make: skillsTable,
  },
  "mastery": {
    holds: "Each student's chance of being above a cut, overall and by skill",
    whyNot: whyNoDecisions,
    make: masteryTable,
  },
  "decisions": {
    holds: "How many students a cut decides, and how accurately",
    whyNot: whyNoDecisions,
    make: decisionsTable,
  },
  "student-fit": { holds: "How well each student's answers fit", make: fitTable },
  "plausible-values": {
    holds: "Random draws of each student's levels, for analyses of groups",
    whyNot: (model) => noIntervals(model).at(0),
    make: plausibleTable,
  },
} satisfies Record<string, TableSource<TestModel>>;

/** A table whose rows begin with a student's id, and end with their name and group, if any. */
export function byStudent(
  model: SkillModel,
  columns: readonly Heading[],
  rowsOf: (student: number) => Cell[][],
  notices: readonly Notice[] = [],
): ModelTable {
  const { responses } = model;
  const labels = (["name", "group"] as const)
    .filter((label) => responses[label === "name" ? "studentNames" : "group"]);
  function* rows(): Rows {
    for (const [student, id] of responses.studentIds.entries()) {
      const own = studentLabels(responses, student);
      for (const row of rowsOf(student)) yield [id, ...row, ...labels.map((l) => own[l] ?? null)];
    }
  }
  return table(["student", ...columns, ...labels], rows(), [...unlinkedGroups(model), ...notices]);
}

export function markCells({ earned, outOf, blank }: StudentMarks): Cell[] {
  return [earned, outOf, blank];
}

export function cellsOf(measure?: Measure): Cell[] {
  return [measure?.estimate ?? null, measure?.low ?? null, measure?.high ?? null];
}

function overallTable(model: TestModel, _: TableOptions, cache: TableCache): ModelTable {
  const counts = countAnswers(model.responses, "student");
  const columns = [
    ...["overall", "low", "high", "answers", "share_right"],
    ...model.anchor ? ["anchor_score", "anchor_low", "anchor_high"] : [],
    ...model.responses.fullMarks
      ? ["expected_mark", "mark_low", "mark_high", "share_of_marks"]
      : [],
    ...MARK_COLUMNS,
    ...model.responses.fullMarks ? ["far_from_marks"] : [],
  ];
  const { firstResponse } = scoredRecords(model);
  const questionsSet = (student: number): number =>
    firstResponse[student + 1] - firstResponse[student];
  const anchored = "`overall` is on this form's own items. To compare forms, use `anchor_score`.";
  return byStudent(model, columns, (student) => {
    const { overall, anchorScore, marks } = cache.summary(model, student);
    const own = studentMarks(model, student);
    const answers = counts.answers[student];
    return [[
      ...[
        ...cellsOf(overall),
        answers,
        finite(counts.right[student] * answers / questionsSet(student)),
      ],
      ...anchorScore ? cellsOf(anchorScore) : [],
      ...marks ? [...cellsOf(marks), finite(own.earned / own.outOf)] : [],
      ...markCells(own),
      ...marks ? [Number(isFarFromMarks(overall, own))] : [],
    ]];
  }, [
    ...noIntervals(model),
    ...model.responses.fullMarks
      ? [
        notice(
          "expected-marks",
          "info",
          `${FAR_FROM_MARKS} far_from_marks is 1 for such a student.`,
        ),
      ]
      : [],
    ...model.anchor ? [notice("anchored", "warning", anchored)] : [],
  ]);
}

function skillsTable(model: TestModel, _: TableOptions, cache: TableCache): ModelTable {
  const standingOf = standings(model);
  return byStudent(
    model,
    ["skill", "chance", "low", "high", "standing", "marks", "out_of"],
    (student) => {
      const { chances } = cache.summary(model, student, true);
      return model.skills.map((name, k) => {
        const { earned, outOf } = marksOn(model, student, k);
        return [name, ...cellsOf(chances[k]), standingOf(student, k), earned, outOf];
      });
    },
    noIntervals(model),
  );
}

function whyNoDecisions(model: TestModel, { cut }: TableOptions): Text | undefined {
  return whyNoCut(model) ??
    (cut === undefined
      ? say`It takes a share of the marks, as in ${setting("cut", 0.6)}.`
      : undefined);
}

function masteryTable(model: TestModel, { cut }: TableOptions, cache: TableCache): ModelTable {
  const chances = cache.chancesAbove(model);
  const columns = [
    "overall",
    ...skillHeadings(model),
    ...model.anchor ? ["anchor"] : [],
    "decision",
    ...MARK_COLUMNS,
    ...model.anchor ? ["anchor_score"] : [],
  ];
  const summary = mastery(model, cut!, chances);
  return byStudent(model, columns, (student) => {
    const { overall, skills, anchor, decision } = chances.get(student)!;
    return [[
      overall,
      ...skills,
      ...anchor === undefined ? [] : [anchor],
      decision,
      ...markCells(studentMarks(model, student)),
      ...model.anchor ? [cache.summary(model, student).anchorScore!.estimate] : [],
    ]];
  }, [...undecidedNotices(summary), notice("pass-summary", "info", describeMastery(summary))]);
}

function decisionsTable(model: TestModel, { cut }: TableOptions, cache: TableCache): ModelTable {
  const summary = mastery(model, cut!, cache.chancesAbove(model));
  const { overall, skills, anchor } = summary;
  const names = ["overall", ...model.skills, "anchor"];
  return table(
    ["scale", "cut", "above", "below", "too_close", "expected_above", "accuracy", "no_decision"],
    [overall, ...skills, anchor].flatMap((own, at) =>
      own
        ? [[
          names[at],
          cut!,
          own.above,
          own.below,
          own.tooClose,
          own.expectedAbove,
          own.accuracy,
          own.undecided,
        ]]
        : []
    ),
    undecidedNotices(summary),
  );
}

function fitTable(model: TestModel, _: TableOptions, cache: TableCache): ModelTable {
  const residuals = cache.residuals(model);
  const places = new Map(residuals.students.map((student, at) => [student, at]));
  return byStudent(model, ["infit", "p", "unexpected_right", "unexpected_wrong"], (student) => {
    const { infit, p, unexpectedRight, unexpectedWrong } = studentFit(
      residuals,
      places.get(student)!,
    );
    return [[infit, p, unexpectedRight, unexpectedWrong]];
  });
}

function plausibleTable(model: TestModel, _: TableOptions, cache: TableCache): ModelTable {
  const names = Array.from({ length: PLAUSIBLE_VALUES }, (_, at) => `pv${at + 1}`);

  return byStudent(
    model,
    ["skill", ...names],
    (student) =>
      cache.plausibleValues(model, student).map((
        values,
        skill,
      ) => [model.skills[skill], ...values]),
  );
}
