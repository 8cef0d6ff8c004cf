// The answers that a search for a skill map works on, laid out in the core.
import { Core } from "../core.ts";

type Kernel =
  | "mapsFitEffect"
  | "mapsJoinNeighbours"
  | "mapsQuickLoss"
  | "mapsSkillFeatures"
  | "mapsStudentFeatures"
  | "mapsAddItem"
  | "mapsContrast"
  | "mapsItemGains"
  | "mapsLeave"
  | "mapsSkillGains";

/** For each item, its skills. */
export type Needs = readonly (readonly number[])[];

/** Each student's answers in the order given. Student s has those from `first[s]` to `first[s + 1]`. */
export interface Answers {
  readonly items: number;
  readonly first: Uint32Array;
  readonly student: Uint32Array;
  readonly item: Uint32Array;
  /** From 0 to 1. */
  readonly outcome: Float32Array;
}

const EFFECT_ROUNDS = 4;
/** Counts are grouped by their number of binary digits. */
const DIGITS = 33;

export class SearchLog {
  readonly core = new Core<Record<Kernel, (...values: number[]) => number>>(false, true);
  readonly pointer: number;
  /** For each answer, the log-odds for a usual student at that point of their practice. */
  readonly offset: Float32Array;
  /** For each answer, y − p and p (1 − p), once the student's general ability is allowed for too. */
  readonly residual: Float32Array;
  readonly weight: Float32Array;

  constructor(readonly answers: Answers) {
    const { core } = this;
    const { items, first, student, item, outcome } = answers;
    this.pointer = core.struct([
      item.length,
      items,
      core.copy(Uint32Array, student).pointer,
      core.copy(Uint32Array, item).pointer,
      core.copy(Float32Array, outcome).pointer,
    ]);
    const release = core.mark();
    const [logit, residual, weight] = [0, 1, 2].map(() => core.allocate(Float32Array, item.length));
    const groupings: [Uint32Array, number][] = [
      [stages(answers), DIGITS * DIGITS],
      [item, items],
      [student, first.length - 1],
    ];
    const effects = groupings.map(([groups, count]) => ({
      group: core.copy(Uint32Array, groups),
      effect: core.allocate(Float32Array, count),
    }));
    for (let round = 0; round < EFFECT_ROUNDS; round++) {
      for (const { group, effect } of effects) {
        core.scratch(() => {
          const room = core.allocate(Float32Array, 2 * effect.length);
          const tables = [effect, logit, residual, weight, room].map(({ pointer }) => pointer);
          core.kernels.mapsFitEffect(this.pointer, group.pointer, effect.length, ...tables);
        });
      }
    }
    const ability = effects[2].effect.view();
    this.offset = logit.view().map((value, at) => value - ability[student[at]]);
    [this.residual, this.weight] = [residual.view().slice(), weight.view().slice()];
    release();
  }
}

/** Groups the answers by how many the student had given, in all and to the item. */
function stages({ items, first, student, item }: Answers): Uint32Array {
  const [owner, tries] = [new Int32Array(items).fill(-1), new Uint32Array(items)];
  const digits = (count: number): number => 32 - Math.clz32(count);
  return item.map((own, at) => {
    if (owner[own] !== student[at]) [owner[own], tries[own]] = [student[at], 0];
    return DIGITS * digits(tries[own]++) + digits(at - first[student[at]]);
  });
}
