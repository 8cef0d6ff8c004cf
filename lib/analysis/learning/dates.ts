// The date that a user asks about, and whether the log can speak for it.
import { parseTime } from "../../attempts/cells/times.ts";
import { summarised } from "../../models/answer-summary.ts";
import { sequencesOf } from "../../models/learning/sequences.ts";
import type { Sequences } from "../../models/learning/types.ts";
import { can } from "../../models/methods.ts";
import type { LearningModel, SkillModel } from "../../models/model.ts";
import { type Notice, notice } from "../../notices/notice.ts";
import { InputError } from "../../text/errors.ts";
import { counted, quoted } from "../../text/wording.ts";

export const DAY = 86_400;
/** Times before 1973 count from something other than 1970, such as the start of a course. */
const FIRST_CALENDAR_TIME = 1e8;
const DAYS_ON = /^\+?(\d{1,5}(?:\.\d+)?) ?(?:d|days?)$/i;

export interface Moment {
  /** Such as `on 2026-06-01`. */
  readonly words: string;
  /** The time that it means for a student of the log. */
  timeFor(who: number): number;
  readonly notices: readonly Notice[];
}

export function isCalendar(time: number): boolean {
  return time >= FIRST_CALENDAR_TIME;
}

/** Why the model cannot say what is kept by a date, if it cannot. */
export function whyNoDates(model: SkillModel): string | undefined {
  if (!can(model, "followTime")) {
    return `A ${model.method} model takes no account of time, so it cannot say what is kept by a date. The tracing method can.`;
  }
  if (model.responses.time) return undefined;
  return "The answers have no times, so the model cannot say what is kept by a date.";
}

export function checkDates(model: SkillModel): asserts model is LearningModel {
  const refusal = whyNoDates(model);
  if (refusal) throw new InputError(refusal);
}

/** `text` is a date, which runs to the end of that day, or days after each student's last answer, as in `+30d`. */
export function momentOf(
  model: SkillModel,
  text: string,
  students?: readonly number[],
  log?: Sequences,
): Moment {
  checkDates(model);
  const { first, time } = log ?? sequencesOf(model);
  if (!time) {
    throw new InputError("These answers have no times, so no date can be set against them.");
  }
  const lastOf = (who: number): number =>
    first[who + 1] > first[who] ? time[first[who + 1] - 1] : time.at(-1)!;
  const [, days] = DAYS_ON.exec(text.trim()) ?? [];
  const date = days ? NaN : calendarTime(text, time);
  // A student whose answers have no times has them all at 0, from which no date can be reckoned.
  const timeFor = (who: number): number =>
    days ? lastOf(who) + DAY * Number(days) : lastOf(who) === 0 ? 0 : date;
  const words = days
    ? `${counted(Number(days), "day")} after the last answer`
    : `on ${text.trim()}`;

  const asked = students ?? Array.from(first.subarray(1).keys());
  const reach = summarised(model, "longestGap");
  const beyond = asked.filter((who) => timeFor(who) - lastOf(who) > reach).length;
  const whom = asked.length > 1 ? ` for ${counted(beyond, "student")}` : "";
  const guess = `What is kept ${words} is a guess${whom}: the log shows too few returns to a ` +
    `skill after more than ${span(reach)}.`;
  const notices = beyond === 0 ? [] : [notice("date-out-of-reach", "warning", guess)];
  return { words, timeFor, notices };
}

/** The date that was asked for, or else a week on, if the log can speak for that. */
export function momentAhead(
  model: LearningModel,
  date: string | undefined,
  students: readonly number[],
): Moment | undefined {
  if (date !== undefined) return momentOf(model, date, students);
  const moment = whyNoDates(model) ? undefined : momentOf(model, "+7d", students);
  return moment?.notices.length === 0 ? moment : undefined;
}

function calendarTime(text: string, times: Float64Array): number {
  const [date, otherWay] = [true, false].map((dayFirst) => parseTime(text.trim(), dayFirst));
  if (Number.isNaN(date) && Number.isNaN(otherWay)) {
    throw new InputError(
      `${quoted(text)} is not a date. Write one as 2026-06-30, or days on as +30d.`,
    );
  }
  if (Math.abs(date - otherWay) > 0) {
    throw new InputError(
      `${quoted(text)} could have the day or the month first. Write it as 2026-06-30.`,
    );
  }
  if (!times.some(isCalendar)) {
    throw new InputError(
      "The answers' times are not dates. Give days after the last answer, as +30d.",
    );
  }
  const time = Number.isNaN(date) ? otherWay : date;
  // A day with no time of day means its end, so that its own answers count.
  return time % DAY === 0 && !text.includes(":") ? time + DAY - 1 : time;
}

function span(seconds: number): string {
  if (seconds >= DAY) return counted(Math.floor(seconds / DAY), "day");
  if (seconds >= 3600) return counted(Math.floor(seconds / 3600), "hour");
  return counted(Math.floor(seconds / 60), "minute");
}
