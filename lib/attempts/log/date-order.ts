import { say, setting, type Text } from "../../text/message.ts";
import { DATE_ORDERS, type DateOrder, isYearFirst, parseDay } from "../cells/times.ts";

/** A cell, and where it is. */
export interface Place {
  readonly text: string;
  readonly line: number;
}

/** A day as a column writes it, with its first cell and its number of rows. */
export interface WrittenDay extends Place {
  readonly day: string;
  rows: number;
}

export interface Fault extends Place {
  readonly cause: Text;
}

export interface DayReading {
  /** For each day, its start in seconds, or NaN. */
  readonly starts: readonly number[];
  /** The same in another order of fields that fits as well. `fault` then asks which is meant. */
  readonly rival?: readonly number[];
  readonly fault?: Fault;
}

export const MISFIT = "is not a date or a number like the others in its column.";
/** So small a share of the rows cannot turn all the others round. */
const FEW = 0.05;

/** Finds the one order of fields in which a column writes its days. */
export function readDays(days: readonly WrittenDay[], given?: DateOrder): DayReading {
  const rowsIn = (some: readonly WrittenDay[]): number =>
    some.reduce((sum, one) => sum + one.rows, 0);
  const [best, ...others] = (given ? [given] : DATE_ORDERS).map((order) => {
    const starts = days.map(({ day }) =>
      parseDay(day, given && isYearFirst(day) ? "year-first" : order)
    );
    const misfits = days.filter((_, at) => isNaN(starts[at]));
    return { order, starts, misfits, failures: rowsIn(misfits) };
  }).sort((a, b) => a.failures - b.failures || spanOf(a.starts) - spanOf(b.starts));
  const { starts } = best;
  const ask = (order: DateOrder): Text => {
    const [one, other] = DATE_ORDERS.filter((one) => one === order || one === best.order);
    return say`${setting("dates", one)} or ${setting("dates", other)}`;
  };
  if (best.failures > 0) return { starts, fault: { ...best.misfits[0], cause: MISFIT } };

  // In the wrong order, days that follow each other lie months or years apart.
  const likelier = others.find((other) =>
    other.failures > 0 && other.failures <= Math.max(1, FEW * rowsIn(days)) &&
    spanOf(other.starts) < spanOf(starts.filter((_, at) => !isNaN(other.starts[at])))
  );
  if (likelier) {
    const cause =
      say`is ${best.order}, but the other dates seem to be ${likelier.order}. Correct it, or say which they are with ${
        ask(likelier.order)
      }.`;
    return { starts, fault: { ...likelier.misfits[0], cause } };
  }
  // Few write a short year first, so that order counts only where it keeps the days closest.
  const rival = others.find((other) =>
    other.failures === 0 && other.starts.some((start, at) => start !== starts[at]) &&
    (other.order !== "year-first" || spanOf(other.starts) < spanOf(starts))
  );
  if (!rival) return { starts };
  const fields = ["day", "month", "year"].filter((one) =>
    `${best.order} ${rival.order}`.includes(one)
  );
  const cause = say`may put the ${
    fields.join(" or the ")
  } first, and no date in the file tells which. Say which with ${ask(rival.order)}.`;
  const unclear = days.find((_, at) => starts[at] !== rival.starts[at])!;
  return { starts, rival: rival.starts, fault: { ...unclear, cause } };
}

function spanOf(starts: readonly number[]): number {
  const known = starts.filter((start) => !isNaN(start)).sort((a, b) => a - b);
  return known.length > 0 ? known.at(-1)! - known[0] : 0;
}
