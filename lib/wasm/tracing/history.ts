// Writes the `Answer` of assembly/tracing/layout.ts, from what a student has done before.

export const ANSWER_BYTES = 28;
/** Where an answer's fields lie. */
export const FIELD = {
  ...{ item: 0, skills: 4, weight: 8, gap: 12, itemGap: 16 },
  ...{ rights: 20, wrongs: 22, since: 24, context: 26, credit: 27 },
} as const;
export const FULL_CREDIT = 240;
/** The context of an item that the student has not met. */
export const FRESH = 2;
/** The model is fitted on few repeats, and is not stretched beyond this many. */
const MOST_REPEATS = 100;
/** A century, in seconds. A longer gap counts as this one. */
const LONGEST_GAP = 3.2e9;

/** A student's past on one item. `answers` and `clock` are the student's after the last of it. */
export type Past = readonly [
  rights: number,
  wrongs: number,
  outcomes: number,
  answers: number,
  clock: number,
];

/** `outcomes` holds the last three as bits, under a leading 1. */
const NO_PAST: Past = [0, 0, 1, 0, 0];

export class History {
  constructor(
    public answers = 0,
    /** The sum of the gaps. */
    public clock = 0,
    /** The latest time given, or NaN before any. */
    public time = NaN,
    readonly items = new Map<number, Past>(),
  ) {}

  /** Seconds from the last answer to `time`. */
  gapTo(time = NaN): number {
    return time > this.time ? Math.min(time - this.time, LONGEST_GAP) : 0;
  }

  /** Fills in the fields that follow from the history, were `item` asked after `gap` seconds and `others` answers. */
  describe(memory: DataView, answer: number, item: number, gap: number, others = 0): void {
    const past = this.items.get(item) ?? NO_PAST;
    const isMet = past !== NO_PAST;
    const since = isMet ? this.answers + others - past[3] : 0;
    memory.setFloat32(answer + FIELD.gap, gap, true);
    memory.setFloat32(answer + FIELD.itemGap, isMet ? this.clock - past[4] + gap : 0, true);
    memory.setUint16(answer + FIELD.rights, past[0], true);
    memory.setUint16(answer + FIELD.wrongs, past[1], true);
    memory.setUint16(answer + FIELD.since, Math.min(since, 0xffff), true);
    memory.setUint8(answer + FIELD.context, 2 * past[2] + Number(isMet && since === 0));
  }

  /** An item that is not `remembered` stays as if never met. Half the marks or more count as right. */
  add(item: number, remembered: boolean, credit: number, time = NaN): void {
    this.clock += this.gapTo(time);
    if (Number.isFinite(time) && !(time <= this.time)) this.time = time;
    this.answers++;
    if (!remembered) return;
    const past = this.items.get(item) ?? NO_PAST;
    const correct = Number(credit >= 0.5);
    const recent = 2 * past[2] + correct;
    this.items.set(item, [
      Math.min(past[0] + correct, MOST_REPEATS),
      Math.min(past[1] + 1 - correct, MOST_REPEATS),
      recent < 16 ? recent : 8 + recent % 8,
      this.answers,
      this.clock,
    ]);
  }
}
