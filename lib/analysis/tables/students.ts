// The tables of a test that have a row for each student.
import type { Marks } from "../../attempts/views/marks.ts";
import type { SkillModel, TestModel } from "../../models/model.ts";
import { scoredRecords } from "../../models/test/records.ts";
import { type Notice, notice } from "../../notices/notice.ts";
import { say, setting, type Text } from "../../text/message.ts";
import { countAnswers, finite } from "../diagnostics/counts.ts";
import { unlinkedGroups } from "../diagnostics/scale.ts";
import { studentFit } from "../diagnostics/students.ts";
import { FAR_FROM_MARKS, isFarFromMarks, marksOn, studentMarks } from "../scores/marks.ts";
import { describeMastery, mastery, undecidedNotices, whyNoCut } from "../scores/mastery.ts";
import { standings } from "../scores/standing.ts";
import { noIntervals, studentLabels } from "../summaries.ts";
import { PLAUSIBLE_VALUES, type TableCache } from "./cache.ts";
import {
  type Cell,
  type Fields,
  fieldTable,
  type Heading,
  type ModelTable,
  skillHeadings,
  table,
  type TableOptions,
  type TableSource,
  withInterval,
} from "./table.ts";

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
  rowsOf: (student: number) => Fields[],
  notices: readonly Notice[] = [],
): ModelTable {
  const { responses } = model;
  function* rows(): Generator<Fields> {
    for (const [who, student] of responses.studentIds.entries()) {
      const { name, group } = studentLabels(responses, who);
      const labels = { ...responses.studentNames && { name }, ...responses.group && { group } };
      for (const row of rowsOf(who)) yield { student, ...row, ...labels };
    }
  }
  return fieldTable(rows(), [...unlinkedGroups(model), ...notices]);
}

export function markFields({ earned, outOf, ...rest }: Marks & { blank?: number }): Fields {
  return { marks: earned, out_of: outOf, ..."blank" in rest && { blank: rest.blank } };
}

function overallTable(model: TestModel, _: TableOptions, cache: TableCache): ModelTable {
  const { answers, right } = countAnswers(model.responses, "student");
  const { firstResponse: first } = scoredRecords(model);
  const anchored = "`overall` is on this form's own items. To compare forms, use `anchor_score`.";
  const far = `${FAR_FROM_MARKS} far_from_marks is 1 for such a student.`;
  return byStudent(model, (who) => {
    const { overall, anchorScore, marks } = cache.summary(model, who);
    const own = studentMarks(model, who);
    return [{
      ...withInterval("overall", overall),
      answers: answers[who],
      share_right: finite(right[who] * answers[who] / (first[who + 1] - first[who])),
      ...anchorScore && withInterval("anchor_score", anchorScore, "anchor_"),
      ...marks && withInterval("expected_mark", marks, "mark_"),
      ...marks && { share_of_marks: finite(own.earned / own.outOf) },
      ...markFields(own),
      ...marks && { far_from_marks: Number(isFarFromMarks(overall, own)) },
    }];
  }, [
    ...noIntervals(model),
    ...model.responses.fullMarks ? [notice("expected-marks", "info", far)] : [],
    ...model.anchor ? [notice("anchored", "warning", anchored)] : [],
  ]);
}

function skillsTable(model: TestModel, _: TableOptions, cache: TableCache): ModelTable {
  const standingOf = standings(model);
  return byStudent(model, (who) =>
    cache.summary(model, who, true).chances.map((chance, k) => ({
      ...{ skill: model.skills[k], ...withInterval("chance", chance) },
      ...{ standing: standingOf(who, k), ...markFields(marksOn(model, who, k)) },
    })), noIntervals(model));
}

function whyNoDecisions(model: TestModel, { cut }: TableOptions): Text | undefined {
  return whyNoCut(model) ??
    (cut === undefined
      ? say`It takes a share of the marks, as in ${setting("cut", 0.6)}.`
      : undefined);
}

function masteryTable(model: TestModel, { cut }: TableOptions, cache: TableCache): ModelTable {
  const chances = cache.chancesAbove(model);
  const summary = mastery(model, cut!, chances);
  // A skill's name may be a number, or another column's, so its field goes by its position.
  const made = byStudent(model, (who) => {
    const { overall, skills, anchor, decision } = chances.get(who)!;
    return [{
      ...{ overall, ...Object.fromEntries(skills.map((chance, k) => [`#${k}`, chance])) },
      ...{ ...model.anchor && { anchor }, decision, ...markFields(studentMarks(model, who)) },
      ...model.anchor && { anchor_score: cache.summary(model, who).anchorScore!.estimate },
    }];
  }, [...undecidedNotices(summary), notice("pass-summary", "info", describeMastery(summary))]);
  const headings: Heading[] = [...made.columns];
  headings.splice(2, model.skills.length, ...skillHeadings(model));
  return table(headings, made.rows, made.notices);
}

function decisionsTable(model: TestModel, { cut }: TableOptions, cache: TableCache): ModelTable {
  const summary = mastery(model, cut!, cache.chancesAbove(model));
  const { overall, skills, anchor } = summary;
  const names = ["overall", ...model.skills, "anchor"];
  const rows = [overall, ...skills, anchor].flatMap((own, at) =>
    !own ? [] : {
      ...{ scale: names[at], cut, above: own.above, below: own.below, too_close: own.tooClose },
      ...{ expected_above: own.expectedAbove, accuracy: own.accuracy, no_decision: own.undecided },
    }
  );
  return fieldTable(rows, undecidedNotices(summary));
}

function fitTable(model: TestModel, _: TableOptions, cache: TableCache): ModelTable {
  const residuals = cache.residuals(model);
  const places = new Map(residuals.students.map((student, at) => [student, at]));
  return byStudent(model, (who) => {
    const { infit, p, unexpectedRight, unexpectedWrong } = studentFit(residuals, places.get(who)!);
    return [{ infit, p, unexpected_right: unexpectedRight, unexpected_wrong: unexpectedWrong }];
  });
}

function plausibleTable(model: TestModel, _: TableOptions, cache: TableCache): ModelTable {
  const headings = Array.from({ length: PLAUSIBLE_VALUES }, (_, at) => `pv${at + 1}`);
  return byStudent(model, (who) =>
    cache.plausibleValues(model, who).map((values, k) => {
      const row: Record<string, Cell> = { skill: model.skills[k] };
      values.forEach((value, at) => row[headings[at]] = value);
      return row;
    }));
}
