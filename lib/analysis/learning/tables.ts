// The tables of a model of learning.
import { creditAt, sequencesOf } from "../../models/learning/sequences.ts";
import { newStudent } from "../../models/learning/students.ts";
import { tracerOf } from "../../models/learning/tracers.ts";
import type { LearningModel } from "../../models/model.ts";
import { type Notice, notice, noticed } from "../../notices/notice.ts";
import { countAnswers, shareRight } from "../diagnostics/counts.ts";
import { skillStatistics } from "../diagnostics/skills.ts";
import { aboutSample, sampled } from "../sampled.ts";
import { standings } from "../scores/standing.ts";
import { noIntervals } from "../summaries.ts";
import { itemParameterTable } from "../tables/items.ts";
import { skillFields, summaryTable } from "../tables/skills.ts";
import { byStudent } from "../tables/students.ts";
import {
  type Cell,
  type Fields,
  fieldTable,
  type ModelTable,
  table,
  type TableOptions,
  type TableSource,
  withInterval,
} from "../tables/table.ts";
import { learningCurve } from "./curves.ts";
import { isCalendar, type Moment, momentOf } from "./dates.ts";
import { doubtsAboutGains, itemFits } from "./findings.ts";
import { leadOverClass } from "./lead.ts";
import { skillCourses } from "./skills.ts";
import { measured, overallChance, progressOf, standingIn } from "./standing.ts";
import { traceLog } from "./traced-log.ts";

export const LEARNING_TABLES = {
  "history": {
    holds: "Each student's level and chance after each of their answers",
    make: historyTable,
  },
  "learning-curves": {
    holds: "Each skill's share right at each try, observed and fitted",
    make: /* @__PURE__ */ onSample(curvesTable),
  },
  "skill-parameters": {
    holds: "Each skill's parameters in pfa, lfa or bkt",
    whyNot: (model) =>
      tracerOf(model).parameters
        ? undefined
        : `The parameters of ${model.method} mean little one by one. Its rates are in the table skills.`,
    make: parametersTable,
  },
  "summary": {
    holds: "The log's size and held-out loss",
    make: (model) => summaryTable(model, null),
  },
  "skills": {
    holds: "How fast each skill is learned and forgotten",
    make: /* @__PURE__ */ onSample(skillsTable),
  },
  "student-skills": {
    holds: "Each student's chance in each skill, now or on a date",
    takesDate: true,
    make: standingTable,
  },
  "overall": {
    holds: "Each student's expected share correct on all items",
    takesDate: true,
    make: overallTable,
  },
  "item-parameters": {
    holds: "Each item's pass rate, slope, guess, slip and fit",
    make: /* @__PURE__ */ onSample(itemsTable),
  },
} satisfies Record<string, TableSource<LearningModel>>;

function onSample(
  make: (model: LearningModel) => ModelTable,
): (model: LearningModel) => ModelTable {
  return (model) => {
    const some = sampled(model);
    const made = make(some);
    return { ...made, ...noticed([...made.notices, ...aboutSample(model, some)]) };
  };
}

function historyTable(model: LearningModel): ModelTable {
  const log = sequencesOf(model);
  const classShare = countAnswers(model.responses, "item").credit;
  return byStudent(model, (who) => {
    const [student, lead] = [newStudent(model), leadOverClass(log, classShare)];
    const rows = [];
    for (let at = log.first[who]; at < log.first[who + 1]; at++) {
      const [item, skills, time] = [log.item[at], log.skillSets[log.skillSet[at]], log.time?.[at]];
      const chance = student.answer({ item, skills }, creditAt(log, at), time);
      const [answer, correct] = [at - log.first[who] + 1, creditAt(log, at)];
      for (const skill of skills) {
        rows.push({
          ...{ answer, time: timeCell(time), item: model.responses.itemIds[item], correct },
          ...{ probability: chance, skill: model.skills[skill] },
          ...withInterval("level", measured(model, student.level(skill))),
          ...withInterval("chance", measured(model, student.skillChance(skill)), "chance_"),
          lead: lead(at, skill),
        });
      }
    }
    return rows;
  }, [...noIntervals(model), ...unknownGains(model)]);
}

function unknownGains(model: LearningModel): Notice[] {
  return doubtsAboutGains(model).filter(({ kind }) => kind === "gain-unknown");
}

function timeCell(time?: number): Cell {
  if (time === undefined) return null;
  return isCalendar(time)
    ? new Date(1000 * time).toISOString().replace(".000", "")
    : Math.round(time);
}

function curvesTable(model: LearningModel): ModelTable {
  const traced = traceLog(model);
  function* rows(): Generator<Fields> {
    for (const [skill, name] of model.skills.entries()) {
      for (const [done, point] of learningCurve(model, traced, skill).entries()) {
        const { students, observed, fitted, low, high, everyone } = point;
        yield {
          skill: name,
          opportunity: done + 1,
          students,
          observed,
          fitted,
          low,
          high,
          everyone,
        };
      }
    }
  }
  return fieldTable(rows(), unknownGains(model));
}

function parametersTable(model: LearningModel): ModelTable {
  const parameters = tracerOf(model).parameters!(model.learned);
  const columns = Object.values(parameters);
  const rows = model.skills.map((name, skill) => [name, ...columns.map((all) => all[skill])]);
  return table(["skill", ...Object.keys(parameters)], rows);
}

function skillsTable(model: LearningModel): ModelTable {
  const statistics = skillStatistics(model);
  const rows = skillCourses(model, traceLog(model)).map((course, skill) => {
    const { students, learning, forgetting, tries, start, end, mastered, retest } = course;
    return {
      ...skillFields({ ...statistics[skill], students }),
      ...{ learning, forgetting, tries, start, end, mastered, retest: retest?.estimate },
    };
  });
  return fieldTable(rows, [...noIntervals(model), ...doubtsAboutGains(model)]);
}

function standingTable(model: LearningModel, options: TableOptions): ModelTable {
  const moment = momentIn(model, options);
  const rankOf = moment ? () => null : standings(model);
  return byStudent(model, (who) => {
    const time = moment?.timeFor(who);
    const progress = progressOf(model, who, time);
    return model.skills.map((name, skill) => {
      const { chance, state, level } = standingIn(model, progress, skill, time);
      return {
        ...{ skill: name, ...withInterval("chance", chance), standing: rankOf(who, skill) },
        ...{ state, ...withInterval("level", level, "level_") },
      };
    });
  }, [...noIntervals(model), ...moment?.notices ?? []]);
}

function overallTable(model: LearningModel, options: TableOptions): ModelTable {
  const moment = momentIn(model, options);
  const [overall, counts] = [overallChance(model), countAnswers(model.responses, "student")];
  const pointsOnly = "A model of learning has no interval for the overall share.";
  return byStudent(model, (who) => {
    const time = moment?.timeFor(who);
    const estimate = overall(progressOf(model, who, time).student, time);
    const [answers, share] = [counts.answers[who], shareRight(counts, who)];
    return [{ ...withInterval("overall", { estimate }), answers, share_right: share }];
  }, [notice("no-intervals", "warning", pointsOnly), ...moment?.notices ?? []]);
}

function momentIn(model: LearningModel, { date }: TableOptions): Moment | undefined {
  return date === undefined ? undefined : momentOf(model, date);
}

function itemsTable(model: LearningModel): ModelTable {
  return itemParameterTable(model, itemFits(traceLog(model)));
}
