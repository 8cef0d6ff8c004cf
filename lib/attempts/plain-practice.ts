// Whether a file is so plainly practice that it is traced unasked. Anything less stays a test.
import { spread } from "../statistics/comparisons.ts";
import { PRACTICE_LAYOUTS, signInAnswers, signOfPractice } from "./practice.ts";
import type { ReadResult } from "./reading.ts";
import type { Attempts } from "./types.ts";
import { groupBy } from "./views/records.ts";

const DAY = 86_400;
/** An exam may take a few days, close together. Practice takes more days, or more weeks. */
const [MANY_DAYS, SOME_DAYS, LONG_SPAN] = [5, 3, 10];
/** A student who met this share of their items exactly twice sat the whole test again. */
const RESAT = 0.8;
/** A tenth of the students gave more answers than a sitting holds, and lengths differ widely. */
const [LONGER_THAN_A_SITTING, UNEVEN_LENGTHS] = [150, 0.5];

export interface PlainPractice {
  /** Such as `most students met items again`. */
  readonly reason: string;
  /** The file with every attempt, in order. */
  readonly read: ReadResult;
}

/**
 * Takes a first reading. One file read with `overTimeIfPractice` has decided for itself. Otherwise the
 * reading lacks the repeated answers, so the files are read again if they may be practice.
 */
export function plainPractice(
  first: ReadResult,
  readOverTime: () => Promise<ReadResult>,
): Promise<PlainPractice | undefined> {
  const { practice, columns } = first.reading;
  if (practice !== undefined) {
    return Promise.resolve(practice === null ? undefined : { reason: practice, read: first });
  }
  const isWide = columns.some(({ use }) => use === "answers");
  const sign = signOfPractice(first);
  const known = PRACTICE_LAYOUTS.includes(first.layout)
    ? sign
    : !isWide && reasonIn(first.responses);
  if (!known && !(sign && first.responses.repeatsLeftOut)) return Promise.resolve(undefined);
  // An await here would keep `first` in memory during the second reading.
  return readOverTime().then((read) => {
    const reason = known || reasonIn(read.responses);
    return reason ? { reason, read } : undefined;
  });
}

/** Why a long table with every attempt is plainly practice, if it is. `repeats` are among them. */
export function whyPlainPractice(log: Attempts, repeats: number): string | undefined {
  return reasonIn(log, () => !!signInAnswers(log, repeats));
}

/** Repeats that are few in all count only beside another sign. */
function reasonIn(
  { studentIds, itemIds, student, item, time, quiz }: Attempts,
  hasSign = (): boolean => true,
): string | undefined {
  const { starts, positions } = groupBy(student, studentIds.length);
  const lengths = starts.subarray(1).map((end, who) => end - starts[who]).filter(Boolean).sort();
  const tries = new Uint32Array(itemIds.length);
  let [repeating, returning] = [0, 0];
  for (let who = 0; who < studentIds.length; who++) {
    const own = positions.subarray(starts[who], starts[who + 1]);
    let [met, twice, oftener] = [0, 0, 0];
    for (const at of own) {
      const count = ++tries[item[at]];
      if (count === 1) met++;
      else if (count === 2) twice++;
      else oftener++;
    }
    for (const at of own) tries[item[at]] = 0;
    if (oftener > 0 || (twice > 1 && twice < RESAT * met)) repeating++;
    // A term of quizzes takes many days too, and is a test.
    if (time && !quiz && isOverWeeks(Array.from(own, (at) => Math.floor(time[at] / DAY)))) {
      returning++;
    }
  }
  if (repeating > lengths.length / 2 && hasSign()) return "most students met items again";
  if (returning > lengths.length / 2) return "most students came back on several days";
  const { mean, sd } = spread(Float64Array.from(lengths));
  const isLong = lengths[Math.floor(0.9 * lengths.length)] > LONGER_THAN_A_SITTING;
  if (isLong && sd > UNEVEN_LENGTHS * mean) return "some students answered far more than others";
}

function isOverWeeks(days: readonly number[]): boolean {
  const distinct = [...new Set(days)].filter(Number.isFinite).sort((a, b) => a - b);
  const span = distinct.at(-1)! - distinct[0];
  return distinct.length >= MANY_DAYS || (distinct.length >= SOME_DAYS && span > LONG_SPAN);
}
