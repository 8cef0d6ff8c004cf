// A log as the answers of assembly/tracing/layout.ts. It is packed once, for any number of fits.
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

export class PackedLog {
  readonly core: Core<TrainingKernels>;
  readonly answers: number;
  /** For each set of skills, its list. */
  readonly #lists: Region<Uint32Array>[];

  constructor(readonly log: Log, { itemRow, remembered }: ItemRoles, shared: boolean) {
    const { first, item, skillSet, skillSets, correct, credit = correct, time, weight } = log;
    const core = this.core = new Core(shared);
    this.#lists = skillSets.map((skills) => core.allocate(Uint32Array, 1 + 2 * skills.length));
    this.answers = core.allocate(Uint8Array, ANSWER_BYTES * item.length).pointer;
    const memory = new DataView(core.memory.buffer);
    for (let student = 0; student + 1 < first.length; student++) {
      const history = new History();
      for (let at = first[student]; at < first[student + 1]; at++) {
        const answer = this.answers + at * ANSWER_BYTES;
        memory.setUint32(answer + FIELD.item, itemRow[item[at]], true);
        memory.setUint32(answer + FIELD.skills, this.#lists[skillSet[at]].pointer, true);
        memory.setFloat32(answer + FIELD.weight, weight?.[at] ?? 1, true);
        memory.setUint8(answer + FIELD.credit, Math.round(FULL_CREDIT * credit[at]));
        history.describe(memory, answer, item[at], history.gapTo(time?.[at]));
        history.add(item[at], remembered[item[at]] === 1, credit[at], time?.[at]);
      }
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
    const { first, skillSet, skillSets } = this.log;
    const memory = new DataView(this.core.memory.buffer);
    const uses = eachTable((table) => new Uint32Array(rows[table].count));
    const { items, contexts } = uses;
    const hasPast = new Uint8Array(items.length);
    const sets = new Uint32Array(skillSets.length);
    for (const student of students) {
      uses.logMotion[0] = uses.shared[0] += first[student + 1] - first[student];
      for (let at = first[student]; at < first[student + 1]; at++) {
        const answer = this.answers + at * ANSWER_BYTES;
        const row = memory.getUint32(answer + FIELD.item, true);
        const context = memory.getUint8(answer + FIELD.context);
        items[row]++;
        contexts[context]++;
        if (context !== FRESH || skillSets[skillSet[at]].length > 1) hasPast[row] = 1;
        sets[skillSet[at]]++;
      }
    }
    skillSets.forEach((skills, set) => skills.forEach((skill) => uses.skills[skill] += sets[set]));
    return { ...uses, hasPast };
  }
}
