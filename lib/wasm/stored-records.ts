// Lays out the structs of assembly/mltm/records.ts.
import { Core, type Region } from "./core.ts";
import { LANES, type Records } from "./records.ts";

type Kernels = Record<
  "joinOutcomes" | "holdOut" | "sumItemKeys" | "renumberItems" | "tallyAnswers" | "sumByStudent",
  (...parameters: number[]) => void
>;

/** A table over the answers has this many entries an item: wrong, right, and each of those held out. */
export const ANSWER_KINDS = 4;
const HELD_OUT = 2;

/** Some students, in the order in which they are to be taken. */
export interface Part {
  readonly students: Uint32Array;
  /** 1 for each response to leave out. */
  readonly skip?: Uint8Array;
  /** For every student, in the part or not. Above 0. */
  readonly samplingWeight?: Float32Array;
}

/**
 * A test's answers, copied once into the core in which all of a fit then works. A pass over them there
 * is several times quicker than in JavaScript, and needs no warming up.
 */
export class StoredRecords {
  readonly firstResponse: Uint32Array;
  readonly answers: number;
  readonly isWeighted: boolean;
  /** Each student's position. */
  readonly everyone: Uint32Array;
  readonly #core: Core<Kernels>;
  readonly #starts: number;
  readonly #answers: number;
  readonly #weights: number;
  #heldOut?: Uint8Array;

  constructor(
    { firstResponse, item, correct, weight }: Records,
    readonly items: number,
    shared = false,
  ) {
    const core = this.#core = new Core<Kernels>(shared);
    this.firstResponse = firstResponse;
    this.answers = item.length;
    this.isWeighted = weight !== undefined;
    this.everyone = positionsUpTo(firstResponse.length - 1);
    this.#starts = core.copy(Uint32Array, firstResponse).pointer;
    this.#answers = core.copy(Uint32Array, item).pointer;
    this.#weights = weight ? core.copy(Float32Array, weight).pointer : 0;
    this.#mark("joinOutcomes", correct);
  }

  /** The core, with the kernels that the caller needs of it. */
  core<Needed>(): Core<Needed> {
    return this.#core as Core<unknown> as Core<Needed>;
  }

  /** Returns a `Part`, which holds until one with another `skip` is laid out. */
  layOut({ students, skip, samplingWeight }: Part): number {
    const core = this.#core;
    if (skip && skip !== this.#heldOut) this.#mark("holdOut", this.#heldOut = skip);
    return core.struct([
      this.#starts,
      this.#answers,
      this.#weights,
      samplingWeight ? core.copy(Float32Array, samplingWeight).pointer : 0,
      core.copy(Uint32Array, students).pointer,
      students.length,
      skip ? HELD_OUT : 0,
    ]);
  }

  /** For each item, a number that follows from its answers alone. */
  itemKeys(): Uint32Array {
    return this.#gather({ students: this.everyone }, (part) => {
      const keys = this.#core.allocate(Uint32Array, this.items);
      this.#core.kernels.sumItemKeys(part, keys.pointer);
      return keys;
    });
  }

  /**
   * Numbers the items by their `ranks` from now on. For each student it returns a key that follows from
   * their answers alone, one that those who sat the same form share, and how many items they met.
   */
  renumber(ranks: Uint32Array): Record<"keys" | "forms" | "distinct", Uint32Array> {
    const core = this.#core;
    return core.scratch(() => {
      const columns = [0, 1, 2].map(() => core.allocate(Uint32Array, this.everyone.length));
      core.kernels.renumberItems(
        this.layOut({ students: this.everyone }),
        core.copy(Uint32Array, ranks).pointer,
        ...columns.map(({ pointer }) => pointer),
      );
      const [keys, forms, distinct] = columns.map((column) => column.view().slice());
      return { keys, forms, distinct };
    });
  }

  /** [items][ANSWER_KINDS]: the weight of the answers, each times its student's. */
  tallies(part: Part): Float64Array {
    return this.#gather(part, (part) => {
      const tallies = this.#core.allocate(Float64Array, ANSWER_KINDS * this.items);
      this.#core.kernels.tallyAnswers(part, tallies.pointer);
      return tallies;
    });
  }

  /** [students][LANES]: the sums of their answers' entries in `table`, [items][ANSWER_KINDS][LANES]. */
  sumsByStudent(table: Float32Array): Float32Array {
    const core = this.#core;
    return this.#gather({ students: this.everyone }, (part) => {
      const sums = core.allocate(Float32Array, LANES * this.everyone.length);
      core.kernels.sumByStudent(part, core.copy(Float32Array, table).pointer, sums.pointer);
      return sums;
    });
  }

  #gather<T extends Uint32Array | Float32Array | Float64Array>(
    part: Part,
    work: (part: number) => Region<T>,
  ): T {
    return this.#core.scratch(() => work(this.layOut(part)).view().slice() as T);
  }

  #mark(kernel: "joinOutcomes" | "holdOut", marks: Uint8Array): void {
    const core = this.#core;
    core.scratch(() =>
      core.kernels[kernel](this.#answers, core.copy(Uint8Array, marks).pointer, this.answers)
    );
  }
}

/** 0, 1, 2… */
export function positionsUpTo(length: number): Uint32Array {
  const positions = new Uint32Array(length);
  for (let at = 0; at < length; at++) positions[at] = at;
  return positions;
}

export function answersOf(
  { firstResponse }: Pick<Records, "firstResponse">,
  students: Uint32Array,
): number {
  let total = 0;
  for (let at = 0; at < students.length; at++) {
    const who = students[at];
    // A lane that holds nobody is past the last student.
    if (who < firstResponse.length) total += firstResponse[who + 1] - firstResponse[who];
  }
  return total;
}
