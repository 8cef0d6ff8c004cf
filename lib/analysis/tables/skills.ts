// The tables of a test that are about its skills, its groups and the whole of it.
import { itemEmbeddings, itemsOf, qMatrix } from "../../models/items.ts";
import type { SkillModel, TestModel } from "../../models/model.ts";
import { runName } from "../../models/test/runs.ts";
import { noticesOf } from "../../notices/stored.ts";
import { SAMPLE_LIMITS, sampleStudents } from "../diagnostics/scoresheet.ts";
import { skillCorrelations, type SkillStatistics, skillStatistics } from "../diagnostics/skills.ts";
import { compareGroups } from "../groups/compare.ts";
import { difByItem } from "../groups/dif.ts";
import { whyNoGroups } from "../groups/members.ts";
import { correlationIntervals } from "../intervals/correlations.ts";
import { skillScales } from "../scales.ts";
import { noIntervals } from "../summaries.ts";
import type { TableCache } from "./cache.ts";
import {
  type Fields,
  fieldTable,
  type ModelTable,
  skillHeadings,
  table,
  type TableOptions,
  type TableSource,
  withInterval,
} from "./table.ts";

export const SKILL_TABLES = {
  "summary": {
    holds: "The test's size, Cronbach's α and held-out loss",
    make: (model, _options, cache) => summaryTable(model, cache.rawScores(model).alpha),
  },
  "skills": {
    holds: "Each skill's items, spread and reliability, and whether it is worth reporting",
    make: skillsTable,
  },
  "skill-correlations": {
    holds: "The correlations of the students' true levels",
    whyNot: ({ skills }) => skills.length > 1 ? undefined : "The model has only one skill.",
    make: (model) =>
      table(
        ["skill", ...skillHeadings(model)],
        skillCorrelations(model).map((row, skill) => [model.skills[skill], ...row]),
      ),
  },
  "correlation-intervals": {
    holds: "Each pair of skills' correlation, with its 90% interval",
    whyNot: (model) =>
      model.skills.length > 1 ? noIntervals(model).at(0) : "The model has only one skill.",
    make: (model) =>
      table(
        ["skill", "other_skill", "correlation", "low", "high"],
        correlationIntervals(model).flatMap((row, skill) =>
          row.slice(skill + 1).map((
            { estimate, low, high },
            at,
          ) => [model.skills[skill], model.skills[skill + 1 + at], estimate, low, high])
        ),
      ),
  },
  "bundles": {
    holds: "The items that share a passage or seem to, in the form that a fit takes",
    whyNot: (model) =>
      bundleRows(model).length > 0
        ? undefined
        : "No bundles were given, and no neighbouring items go together.",
    make: (model) => table(["item", "bundle", "spread"], bundleRows(model)),
  },
  "standard-errors": {
    holds: "The standard error of levels along each skill's scale",
    whyNot: (model) => noIntervals(model).at(0),
    make: errorsTable,
  },
  "groups": {
    holds: "Each group's mean, and its difference from the reference group, with 90% intervals",
    whyNot: whyNoGroups,
    make: groupsTable,
  },
} satisfies Record<string, TableSource<TestModel>>;

/** Runs that the model has as skills have no spread. */
function bundleRows(model: TestModel): (string | number | null)[][] {
  const asSkills = model.neighbours?.oneSkillReliability === undefined ? [] : model.neighbours.runs;
  return [
    ...itemsOf(model).flatMap(({ bundle }, item) =>
      bundle ? [[model.responses.itemIds[item], bundle.id, bundle.spread]] : []
    ),
    ...asSkills.flatMap((run) => run.map((item) => [item, runName(run), null])),
  ];
}

export function summaryTable(model: SkillModel, alpha: number | null): ModelTable {
  const { method, skills, responses, training: { heldOut } } = model;
  const figures = {
    method,
    students: responses.studentIds.length,
    items: responses.itemIds.length,
    answers: responses.correct.length,
    skills: skills.length,
    alpha,
    held_out_log_loss: heldOut?.logLoss,
    item_means_log_loss: heldOut?.itemMeansLogLoss,
  };
  return fieldTable([figures], noticesOf(model.training));
}

function skillsTable(model: TestModel, _: TableOptions, cache: TableCache): ModelTable {
  const { subscores } = cache.rawScores(model);
  const rows = skillStatistics(model).map((statistics, skill) => {
    const { alpha, fromTotal, fromBoth, worthReporting } = subscores[skill] ?? {};
    return {
      ...skillFields(statistics),
      ...{ alpha, prmse_total: fromTotal, prmse_both: fromBoth, worth_reporting: worthReporting },
      recurrence: model.recurrence?.[skill],
    };
  });
  return fieldTable(rows, noIntervals(model));
}

export function skillFields(own: SkillStatistics): Fields {
  const { name, items, students, mean, deviation, reliability } = own;
  return { skill: name, items, students, mean, sd: deviation, reliability };
}

function errorsTable(model: TestModel): ModelTable {
  const sample = sampleStudents(model, SAMPLE_LIMITS);
  const rows = skillScales(model, sample, qMatrix(model).needs, itemEmbeddings(model))
    .flatMap(({ errors = [] }, skill) =>
      errors.map(({ level, error, students }) => [model.skills[skill], level, error, students])
    );
  return table(["skill", "level", "standard_error", "students"], rows);
}

function groupsTable(model: TestModel): ModelTable {
  const { groups, onAllItems = groups, notices } = compareGroups(model, difByItem(model));
  const rows = groups.flatMap(({ name, students, share, levels }, group) =>
    levels.map(({ skill, mean, deviation, difference }, scale) => ({
      ...{ group: name, skill: skill === null ? "overall" : model.skills[skill], students },
      ...{ share_of_marks: share, ...withInterval("mean", mean), sd: deviation },
      ...withInterval("difference", difference, "difference_"),
      difference_on_all_items: onAllItems[group].levels[scale].difference?.estimate,
    }))
  );
  return fieldTable(rows, notices);
}
