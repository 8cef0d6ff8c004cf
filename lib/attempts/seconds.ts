import { InputError } from "../text/errors.ts";

/** A date, or seconds on the same clock as the student's other answers. */
export type Time = Date | number;

/** Past the year 5000, which is where a count of milliseconds lands. */
const MOST_SECONDS = 1e11;

/** What every function that takes a time makes of it. `start` begins the message of a refusal. */
export function toSeconds(time: Time | undefined, start = "A"): number {
  const seconds = time instanceof Date ? time.getTime() / 1000 : time;
  if (typeof seconds === "number" && Math.abs(seconds) < MOST_SECONDS) return seconds;
  throw new InputError(
    `${start} time is a Date, or a number of seconds (not milliseconds), not ${time}.`,
  );
}

/** The same where a time may be left out. */
export function secondsOf(time?: Time): number | undefined {
  return time === undefined ? undefined : toSeconds(time);
}
