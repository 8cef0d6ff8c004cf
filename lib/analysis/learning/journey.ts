// One student's skills through time, as plain JSON of bounded size.
import { creditAt, sequencesOf } from "../../models/learning/sequences.ts";
import { newProgress } from "../../models/learning/students.ts";
import { findStudent } from "../../models/lookup.ts";
import { can } from "../../models/methods.ts";
import type { LearningModel } from "../../models/model.ts";
import type { Notice } from "../../notices/notice.ts";
import { countAnswers } from "../diagnostics/counts.ts";
import { evenlySpaced } from "../scales.ts";
import { standings } from "../scores/standing.ts";
import type { Measure } from "../summaries.ts";
import { DAY, isCalendar, type Moment, momentAhead } from "./dates.ts";
import { gainEvidence } from "./gain.ts";
import { leadOverClass } from "./lead.ts";
import { measured, progressOf, type SkillStanding, standingIn } from "./standing.ts";

/** The chance in a skill at one point along the journey's axis. */
export interface Waypoint extends Measure {
  readonly at: number;
  /** Just after a try: 1 if it earned half the marks or more, and 0 if not. */
  readonly correct?: number;
}

export interface SkillJourney extends SkillStanding {
  readonly skill: string;
  readonly tries: number;
  /** Before and after each try, or a sample of them, and then at the student's last answer. */
  readonly path: readonly Waypoint[];
  /** At the journey's `ahead`. */
  readonly kept?: SkillStanding;
  /** The share of the students who are lower in it. */
  readonly standing: number;
  /**
   * Where a gain cannot be told from the items, it is drawn in place of `path`: after each try, the
   * student's share right so far less the class's on the same items.
   */
  readonly lead?: readonly Waypoint[];
}

export interface PastAnswer {
  readonly item: string;
  readonly correct: boolean;
  /** With partial credit, where the model takes it. `chance` is then the expected share of the marks. */
  readonly marks?: readonly [earned: number, full: number];
  readonly chance: number;
  readonly skills: readonly string[];
  /** Such as `2026-06-30 09:15`, or `Day 3` where times are not dates. */
  readonly when?: string;
}

export interface Journey {
  readonly id: string;
  /** The chance from which a skill is mastered. */
  readonly mastery: number;
  /** What `at` counts: seconds since 1970, days since their first answer, or their answers. */
  readonly axis: "date" | "day" | "answer";
  /** Those that they tried, the most practised first. */
  readonly skills: readonly SkillJourney[];
  /** The latest ones, in order, each with the chance that the earlier ones gave it. */
  readonly answers: readonly PastAnswer[];
  /** `time` is in the log's own seconds. */
  readonly ahead?: { readonly words: string; readonly time: number; readonly at?: number };
  readonly notices: readonly Notice[];
}

const MOST_TRIES = 60;
const MOST_ANSWERS = 500;

/** Without a `date`, it looks a week ahead if the log can speak for that. */
export function studentJourney(
  model: LearningModel,
  id: string,
  { date }: { date?: string } = {},
): Journey {
  const who = findStudent(model, id);
  return journeyOf(model, who, momentAhead(model, date, [who]));
}

export function journeyOf(model: LearningModel, who: number, moment?: Moment): Journey {
  const log = sequencesOf(model);
  const { itemIds, studentIds } = model.responses;
  const fullMarks = can(model, "useMarks") && !model.training.outdated && model.responses.fullMarks;
  const [first, end] = log.first.subarray(who);
  // Answers that all fall in one day would be heaped at a few points in time.
  const times = log.time && log.time[end - 1] - log.time[first] >= DAY ? log.time : undefined;
  const axis = !times ? "answer" : isCalendar(times[first]) ? "date" : "day";
  const onAxis = (time: number): number => axis === "date" ? time : (time - times![first]) / DAY;

  const progress = newProgress(model);
  const waypoint = (skill: number, at: number, isDone: boolean): Waypoint => ({
    at: times ? onAxis(times[at]) : at - first + Number(isDone),
    ...measured(model, progress.student.skillChance(skill, log.time?.[at])),
  });
  const tries = new Map<number, Waypoint[][]>();
  const leads = new Map<number, Waypoint[]>();
  const lead = leadOverClass(log, countAnswers(model.responses, "item").credit);
  const answers = [];
  for (let at = first; at < end; at++) {
    const [item, skills, credit] = [
      log.item[at],
      log.skillSets[log.skillSet[at]],
      creditAt(log, at),
    ];
    for (const skill of skills) {
      if (!tries.has(skill)) { for (const all of [tries, leads]) all.set(skill, []); }
      tries.get(skill)!.push([waypoint(skill, at, false)]);
    }
    const chance = progress.answer({ item, skills }, credit, log.time?.[at]);
    answers.push({
      item: itemIds[item],
      correct: credit === 1,
      ...fullMarks && { marks: [credit * fullMarks[item], fullMarks[item]] as const },
      chance,
      skills: skills.map((skill) => model.skills[skill]),
      ...log.time && { when: timeInWords(log.time[at], log.time[first]) },
    });
    for (const skill of skills) {
      const after = { ...waypoint(skill, at, true), correct: Math.round(credit) };
      tries.get(skill)!.at(-1)!.push(after);
      leads.get(skill)!.push({ ...after, estimate: lead(at, skill), low: null, high: null });
    }
  }

  const time = moment?.timeFor(who);
  const isEarlier = time !== undefined && time < log.time![end - 1];
  const then = isEarlier ? progressOf(model, who, time) : progress;
  const standingOf = standings(model);
  const skills = [...tries].map(([skill, own]) => ({
    skill: model.skills[skill],
    tries: own.length,
    path: [...evenlySpaced(own, MOST_TRIES).flat(), waypoint(skill, end - 1, true)],
    ...standingIn(model, progress, skill),
    standing: standingOf(who, skill),
    ...!gainEvidence(model)[skill].isSeparable &&
      { lead: evenlySpaced(leads.get(skill)!, MOST_TRIES) },
    ...moment && { kept: standingIn(model, then, skill, time) },
  }));
  return {
    id: studentIds[who],
    mastery: progress.mastery,
    axis,
    skills: skills.sort((a, b) => b.tries - a.tries),
    answers: answers.slice(-MOST_ANSWERS),
    ...moment &&
      {
        ahead: {
          words: moment.words,
          time: time!,
          ...times && !isEarlier && { at: onAxis(time!) },
        },
      },
    notices: moment?.notices ?? [],
  };
}

function timeInWords(time: number, firstTime: number): string {
  if (!isCalendar(time)) return `Day ${1 + Math.floor((time - firstTime) / DAY)}`;
  return new Date(1000 * time).toISOString().slice(0, time % DAY === 0 ? 10 : 16).replace("T", " ");
}
