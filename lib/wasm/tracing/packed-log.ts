// A log as the answers of assembly/tracing/layout.ts. A small one is packed once, for any number of
// fits. A large one passes through a block of students at a time, which the parameters alone link.
import { Core, type Region } from "../core.ts";
import { ANSWER_BYTES, FIELD, FRESH, FULL_CREDIT, History } from "./history.ts";
import { eachTable, rowAddress, type Rows, type Table } from "./rows.ts";

export interface TrainingKernels {
  beliefBytes(factors: number): number;
  skillBeliefBytes(): number;
  tapeBytes(factors: number, mostSkills: number): number;
  refreshMotion(model: number): void;
  traceShard(model: number, shard: number, steps: number, learn: boolean): void;
  mergeSums(into: number, from: number): void;
  stepRows(
    model: number,
    sums: number,
    means: number,
    moments: number,
    rate: number,
    seed: number,
  ): void;
}

/** Student s has the answers from `first[s]` up to `first[s + 1]`. */
export interface Log {
  readonly first: Uint32Array;
  readonly item: Uint32Array;
  readonly skillSet: Uint32Array;
  readonly skillSets: readonly (readonly number[])[];
  readonly correct: Uint8Array;
  readonly credit?: Float32Array;
  readonly time?: Float64Array;
  readonly weight?: Float32Array;
}

/** How the filter treats each item. */
export interface ItemRoles {
  /** Its row of parameters. */
  readonly itemRow: Uint32Array;
  /** 1 where a student's past on this very item counts, besides their skills. */
  readonly remembered: Uint8Array;
}

type Counts = Record<"items" | "contexts" | "sets", Uint32Array> & { hasPast: Uint8Array };

/** In answers: 59 MB. */
const BLOCK = 2 ** 21;

export class PackedLog {
  readonly core: Core<TrainingKernels>;
  readonly answers: number;
  /** For each student of the current block, the position of their first answer among `answers`. */
  readonly start: Uint32Array;
  /** For each of `answers`, what the last pass that did not learn expected of it. */
  readonly predictions: Region<Float32Array>;
  readonly #roles: ItemRoles;
  readonly #capacity: number;
  /** For each set of skills, its list. */
  readonly #lists: Region<Uint32Array>[];

  constructor(readonly log: Log, roles: ItemRoles, shared: boolean, block = BLOCK) {
    const core = this.core = new Core(shared, true);
    const everyone = Uint32Array.from(log.first.subarray(1).keys());
    const longest = everyone.reduce((most, who) => Math.max(most, this.lengthOf(who)), 0);
    this.#roles = roles;
    this.#capacity = Math.min(log.item.length, Math.max(block, longest));
    this.#lists = log.skillSets.map((skills) => core.allocate(Uint32Array, 1 + 2 * skills.length));
    this.answers = core.allocate(Uint8Array, ANSWER_BYTES * this.#capacity).pointer;
    this.predictions = core.allocate(Float32Array, this.#capacity);
    this.start = new Uint32Array(everyone.length);
    if (this.#capacity === log.item.length) this.#pack(everyone);
  }

  lengthOf(student: number): number {
    return this.log.first[student + 1] - this.log.first[student];
  }

  answersOf(students: Uint32Array): number {
    return students.reduce((total, student) => total + this.lengthOf(student), 0);
  }

  /** Cuts the students into runs, each of which is packed when it is given. */
  *blocks(students: Uint32Array): Generator<Uint32Array> {
    if (this.#capacity === this.log.item.length) return yield students;
    for (let first = 0, end = 0; first < students.length; first = end) {
      for (let room = this.#capacity; room >= this.lengthOf(students[end]); end++) {
        room -= this.lengthOf(students[end]);
      }
      this.#pack(students.subarray(first, end));
      yield students.subarray(first, end);
    }
  }

  /** Points the answers at a model's skills, and returns the size of a student. */
  link(skills: Rows, factors: number): number {
    const { beliefBytes, skillBeliefBytes } = this.core.kernels;
    const beliefOf = (k: number): number => beliefBytes(factors) + k * skillBeliefBytes();
    this.log.skillSets.forEach((set, at) => {
      const entries = set.flatMap((k) => [rowAddress(skills, k), beliefOf(k)]);
      this.#lists[at].view().set([set.length, ...entries]);
    });
    return beliefOf(skills.count);
  }

  /** How many of these students' answers use each row, and which items' weights for the past they use. */
  uses(
    students: Uint32Array,
    rows: Readonly<Record<Table, Rows>>,
  ): Record<Table, Uint32Array> & { hasPast: Uint8Array } {
    const { skillSets } = this.log;
    const uses = eachTable((table) => new Uint32Array(rows[table].count));
    const counts = {
      ...{ items: uses.items, contexts: uses.contexts, sets: new Uint32Array(skillSets.length) },
      hasPast: new Uint8Array(rows.items.count),
    };
    const memory = new Uint8Array(this.core.memory.buffer);
    uses.logMotion[0] = uses.shared[0] = this.answersOf(students);
    for (const block of this.blocks(students)) {
      block.forEach((student) => this.#count(student, memory, counts));
    }
    skillSets.forEach((skills, set) => {
      for (const skill of skills) uses.skills[skill] += counts.sets[set];
    });
    return { ...uses, hasPast: counts.hasPast };
  }

  #count(student: number, memory: Uint8Array, { items, contexts, sets, hasPast }: Counts): void {
    const { first, item, skillSet, skillSets } = this.log;
    const { itemRow } = this.#roles;
    let answer = this.answers + this.start[student] * ANSWER_BYTES;
    for (let at = first[student]; at < first[student + 1]; at++, answer += ANSWER_BYTES) {
      const row = itemRow[item[at]];
      const context = memory[answer + FIELD.context];
      items[row]++;
      contexts[context]++;
      if (context !== FRESH || skillSets[skillSet[at]].length > 1) hasPast[row] = 1;
      sets[skillSet[at]]++;
    }
  }

  #pack(students: Uint32Array): void {
    const memory = new DataView(this.core.memory.buffer);
    const lastMet = new Uint32Array(this.#roles.itemRow.length);
    let place = 0;
    for (const student of students) {
      this.start[student] = place;
      this.#packStudent(student, memory, lastMet);
      place += this.lengthOf(student);
    }
  }

  /** Most items are met once, so the history keeps only those that come again. */
  #packStudent(student: number, memory: DataView, lastMet: Uint32Array): void {
    const { first, item, skillSet, correct, credit = correct, time, weight } = this.log;
    const { itemRow, remembered } = this.#roles;
    const history = new History();
    for (let at = first[student]; at < first[student + 1]; at++) lastMet[item[at]] = at;
    let answer = this.answers + this.start[student] * ANSWER_BYTES;
    for (let at = first[student]; at < first[student + 1]; at++, answer += ANSWER_BYTES) {
      memory.setUint32(answer + FIELD.item, itemRow[item[at]], true);
      memory.setUint32(answer + FIELD.skills, this.#lists[skillSet[at]].pointer, true);
      memory.setFloat32(answer + FIELD.weight, weight?.[at] ?? 1, true);
      memory.setUint8(answer + FIELD.credit, Math.round(FULL_CREDIT * credit[at]));
      history.describe(memory, answer, item[at], history.gapTo(time?.[at]));
      const comesAgain = lastMet[item[at]] > at;
      history.add(item[at], comesAgain && remembered[item[at]] === 1, credit[at], time?.[at]);
    }
  }
}
