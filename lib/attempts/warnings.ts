// What a reading means for the use that was then made of it.
import { type Notice, notice } from "../notices/notice.ts";
import { say, sentences, setting } from "../text/message.ts";
import { counted, listed } from "../text/wording.ts";
import { signOfPractice } from "./practice.ts";
import type { ReadResult } from "./reading.ts";

/** For a file that was fitted as a test. */
export function fittedAsTest(read: ReadResult): Notice[] {
  const sign = signOfPractice(read);
  if (!sign) return [];
  const text = sentences(
    `This file looks like practice over time: ${sign}. It was fitted as a test, in which nobody learns.`,
    say`To follow learning, use ${setting("method", "tracing")}.`,
  );
  return [notice("fitted-as-test", "critical", text)];
}

/** For a file whose students were scored. */
export function leftUnscored(
  { unanswered: students = [] }: Pick<ReadResult, "unanswered">,
): Notice[] {
  if (students.length === 0) return [];
  const message = `There is no score for ${counted(students.length, "student")} with no answers: ${
    listed(students)
  }.`;
  return [notice("unscored", "warning", message, { students })];
}
