// Whether the order of practice lets a gain be told from the items. Where everyone meets a skill's
// items in one order, learning and easier items give the same answers, and no model can part them.
import { Random } from "../../statistics/random.ts";
import { memoised } from "../memoised.ts";
import type { Sequences } from "./types.ts";

/** Past these, a random sample of the students stands for them all. */
const [MOST_STUDENTS, MOST_ANSWERS] = [10_000, 500_000];
/**
 * The share of the variation in the number of the try that must be left once items and students are allowed for.
 * With less, it comes from the few who skipped items, and they are unlike the rest.
 */
const LEAST_LEFT = 0.25;
const SWEEPS = 20;
const DAY = 86_400;

/** The tries at one skill. Run r is one student's: the positions in the log from `starts[r]` up to the next. */
export interface Runs {
  readonly starts: readonly number[];
  readonly answers: Uint32Array;
  /** Each try's item, numbered from 0 within the skill, and how many those are. */
  readonly item: Uint32Array;
  readonly items: number;
}

export interface PracticeOrder extends Runs {
  /** Whether a gain can be told from the items' difficulties. */
  readonly isSeparable: boolean;
}

/** For each skill. It rests on one sample of the students, so that the fit and every output agree. */
export const practiceOrders: (log: Sequences) => readonly PracticeOrder[] = /* @__PURE__ */
  memoised((log) => runsIn(log).map((runs) => ({ ...runs, isSeparable: isVaried(log, runs) })));

function runsIn(log: Sequences): Runs[] {
  const { first, skillSet, skillSets } = log;
  const sample = [];
  const ofSets = new Uint32Array(skillSets.length);
  let taken = 0;
  for (const who of new Random(1).shuffle([...first.subarray(1).keys()])) {
    if (sample.length >= MOST_STUDENTS || taken >= MOST_ANSWERS) break;
    sample.push(who);
    taken += first[who + 1] - first[who];
    tally(ofSets, skillSet.subarray(first[who], first[who + 1]));
  }
  const sizes = new Uint32Array(log.skills);
  skillSets.forEach((skills, set) => skills.forEach((skill) => sizes[skill] += ofSets[set]));
  const runs = Array.from(sizes, (size) => ({ starts: [0], answers: new Uint32Array(size) }));
  sizes.fill(0);
  for (const who of sample) addRuns(log, who, runs, sizes);
  const numbers = new Uint32Array(log.items);
  return runs.map((own) => ({ ...own, ...renumbered(log.item, own.answers, numbers) }));
}

function tally(counts: Uint32Array, values: Uint32Array): void {
  for (let at = 0; at < values.length; at++) counts[values[at]]++;
}

function addRuns(
  { first, skillSet, skillSets }: Sequences,
  who: number,
  runs: readonly { starts: number[]; answers: Uint32Array }[],
  sizes: Uint32Array,
): void {
  const met = [];
  for (let at = first[who]; at < first[who + 1]; at++) {
    const skills = skillSets[skillSet[at]];
    for (let k = 0; k < skills.length; k++) {
      const { starts, answers } = runs[skills[k]];
      if (sizes[skills[k]] === starts[starts.length - 1]) met.push(skills[k]);
      answers[sizes[skills[k]]++] = at;
    }
  }
  for (const skill of met) runs[skill].starts.push(sizes[skill]);
}

/** `numbers` has a 0 for each item of the log, and is left so. */
function renumbered(
  itemOf: Uint32Array,
  answers: Uint32Array,
  numbers: Uint32Array,
): Pick<Runs, "item" | "items"> {
  const item = new Uint32Array(answers.length);
  const met: number[] = [];
  for (let at = 0; at < answers.length; at++) {
    const own = itemOf[answers[at]];
    item[at] = (numbers[own] ||= met.push(own)) - 1;
  }
  for (const own of met) numbers[own] = 0;
  return { item, items: met.length };
}

/** Where practice takes days, the days must vary too: absences and a shuffle within a quiz vary only the tries. */
function isVaried(log: Sequences, runs: Runs): boolean {
  const { time } = log;
  const design = new Design(runs);
  const { starts, answers } = design;
  let overDays = 0;
  for (let run = 1; time && run < starts.length; run++) {
    overDays += Number(time[answers[starts[run] - 1]] - time[answers[starts[run - 1]]] >= DAY);
  }
  return design.varies((done) => done) &&
    (overDays <= design.students / 2 || design.varies((_, at) => time![at]));
}

/** A value for each try, from how many came before it and its position in the log. */
type ValueOf = (done: number, at: number) => number;

/** A least-squares fit of a term for each student and item, to the first `mostTries` of runs that have several. */
export class Design {
  readonly starts = [0];
  readonly answers: Uint32Array;
  readonly #item: Uint32Array;
  /** Each item's count of tries. */
  readonly #counts: Uint32Array;

  constructor({ starts, answers, item, items }: Runs, mostTries = Infinity) {
    const [keptAnswers, keptItems] = [answers.slice(), item.slice()];
    let row = 0;
    for (let run = 1; run < starts.length; run++) {
      const end = Math.min(starts[run], starts[run - 1] + mostTries);
      if (end - starts[run - 1] < 2) continue;
      for (let at = starts[run - 1]; at < end; at++, row++) {
        keptAnswers[row] = answers[at];
        keptItems[row] = item[at];
      }
      this.starts.push(row);
    }
    this.answers = keptAnswers.subarray(0, row);
    this.#item = keptItems.subarray(0, row);
    tally(this.#counts = new Uint32Array(items), this.#item);
  }

  get students(): number {
    return this.starts.length - 1;
  }

  get items(): number {
    return this.#counts.filter((count) => count > 0).length;
  }

  /** The values less their students' and items' terms. */
  residuals(valueOf: ValueOf): Float64Array {
    const values = this.#values(valueOf);
    this.#centreRuns(values);
    for (let sweep = 0; sweep < SWEEPS; sweep++) this.#sweep(values);
    return values;
  }

  /** Whether enough of the values' variation within students is left by the items' terms. */
  varies(valueOf: ValueOf): boolean {
    const values = this.#values(valueOf);
    let left = this.#centreRuns(values);
    const least = LEAST_LEFT * left;
    for (let sweeps = SWEEPS - 1; sweeps >= 0 && left > least; sweeps--) {
      const taken = left - (left = this.#sweep(values));
      // No sweep takes more than the one before it.
      if (left - sweeps * taken > least) return true;
    }
    return false;
  }

  #values(valueOf: ValueOf): Float64Array {
    const { starts, answers } = this;
    const values = new Float64Array(answers.length);
    for (let run = 1; run < starts.length; run++) {
      for (let row = starts[run - 1]; row < starts[run]; row++) {
        values[row] = valueOf(row - starts[run - 1], answers[row]);
      }
    }
    return values;
  }

  /** Takes away the items' means and then the students', and returns the sum of squares. */
  #sweep(values: Float64Array): number {
    const [item, counts] = [this.#item, this.#counts];
    const means = new Float64Array(counts.length);
    for (let row = 0; row < values.length; row++) means[item[row]] += values[row];
    for (let at = 0; at < means.length; at++) means[at] /= counts[at];
    for (let row = 0; row < values.length; row++) values[row] -= means[item[row]];
    return this.#centreRuns(values);
  }

  #centreRuns(values: Float64Array): number {
    const { starts } = this;
    let squares = 0;
    for (let run = 1; run < starts.length; run++) {
      const from = starts[run - 1], to = starts[run];
      let total = 0;
      for (let row = from; row < to; row++) total += values[row];
      const mean = total / (to - from);
      for (let row = from; row < to; row++) squares += (values[row] -= mean) * values[row];
    }
    return squares;
  }
}
