// Lays out the structs of assembly/mltm/patterns.ts and curves.ts.
import { type Core, coreFunctions, type Region } from "./core.ts";
import { exp, log } from "./exact-math.ts";
import { fromUnbounded, toUnbounded } from "./learned.ts";
import type { ItemParameters } from "./parameters.ts";
import { LANES } from "./records.ts";
import { ANSWER_KINDS, type Part, type StoredRecords } from "./stored-records.ts";
import { ranges } from "./threads.ts";

type Kernels = Record<
  "packPatterns" | "fillPatterns" | "countPatterns" | "drawCurves" | "stepCurves",
  (...parameters: number[]) => number
>;

/** In the population's spreads. Further out is a student in 100,000. */
const RADIUS = 4.5;
/** Past about this many students, a float's sum would lose their smallest shares. */
const LOT = 2 ** 15;
/** Where a curve keeps these, in floats. */
const [LOG_SLOPE, GUESS, SLIP, DIFFICULTY, INFORMATION] = [0, 1, 2, 3, 8];

/** Sums over the students, by their weights, with z a level in the population's spreads. */
export interface LevelSums {
  readonly students: number;
  /** Of E z, of E z², and of (E z)². */
  readonly levels: number;
  readonly squares: number;
  readonly squaredMeans: number;
}

/** Normal priors on log slope, logit 2·guess, logit 2·slip and difficulty. */
export interface CurvePriors {
  readonly means: readonly number[];
  readonly precisions: readonly number[];
  /** Whether only the difficulty moves. */
  readonly pure: boolean;
}

/** A test of one skill, with its items' curves, for EM on a grid of levels around a mean of 0. */
export class PatternKernel {
  readonly #core: Core<Kernels>;
  readonly #start: ItemParameters;
  readonly #students: number;
  readonly #answers: number[];
  readonly #curves: Region<Float32Array>;
  readonly #priors: Region<Float32Array>;
  readonly #sums: Region<Float32Array>;
  readonly #clearGrid: () => void;
  #nodes = 0;
  #test = 0;
  #spread = 1;

  /** The records must have no weights, and no student's item twice. */
  constructor(records: StoredRecords, part: Part, start: ItemParameters) {
    const core = this.#core = records.core<Kernels>();
    const { items, everyone } = records;
    const students = this.#students = part.students.length;
    this.#start = start;
    this.#answers = [
      core.allocate(Uint8Array, coreFunctions().blocksOf(items) * students).pointer,
      core.allocate(Float32Array, students).pointer,
    ];
    core.scratch(() => {
      const room = core.allocate(Uint32Array, ANSWER_KINDS * items + everyone.length).pointer;
      core.kernels.packPatterns(
        records.layOut(part),
        everyone.length,
        items,
        ...this.#answers,
        room,
      );
    });
    this.#priors = core.allocate(Float32Array, 3 * LANES);
    this.#sums = core.allocate(Float32Array, LANES);
    this.#curves = core.room(items * coreFunctions().curveBytes());
    this.#eachCurve().forEach((curve, item) =>
      curve.set([
        log(start.slope[item]),
        toUnbounded(start.guess[item]),
        toUnbounded(start.slip[item]),
        start.difficulty[item],
      ])
    );
    this.#clearGrid = core.mark();
  }

  /**
   * Takes up the curves for a population of this `spread`, on nodes at most `gap` spreads apart.
   * Returns how far their chances have moved, as a χ², or Infinity where the grid is new.
   */
  draw(spread: number, gap: number): number {
    const unit = coreFunctions().windowNodes();
    const nodes = unit * Math.ceil((2 * RADIUS) / gap / unit);
    const isNew = nodes > this.#nodes;
    if (isNew) this.#layOutGrid(nodes);
    this.#spread = spread;
    const moved = this.#core.kernels.drawCurves(this.#test, this.#curves.pointer, spread);
    return isNew ? Infinity : moved;
  }

  /** Finds every student's posterior under the curves as they were drawn. */
  count(): LevelSums {
    const { kernels } = this.#core;
    kernels.fillPatterns(this.#test);
    for (const lot of ranges(0, this.#students, Math.ceil(this.#students / LOT))) {
      kernels.countPatterns(this.#test, ...lot);
    }
    const [students, levels, squares, squaredMeans] = this.#sums.view();
    return { students, levels, squares, squaredMeans };
  }

  /** Moves the curves towards the counts, and returns the mean log loss that they had. */
  step({ means, precisions, pure }: CurvePriors): number {
    const isFree = Number(!pure);
    this.#priors.view().set([...means, ...precisions, isFree, isFree, isFree, 1]);
    return this.#core.kernels.stepCurves(
      this.#test,
      this.#curves.pointer,
      this.#spread,
      this.#priors.pointer,
    );
  }

  /** Moves the origin to `centre`, and stretches the scale until the typical slope is 1. Returns that stretch. */
  rescale(centre: number): number {
    const curves = this.#eachCurve();
    const logUnit = curves.reduce((total, curve) => total + curve[LOG_SLOPE], 0) / curves.length;
    const unit = exp(logUnit);
    for (const curve of curves) {
      curve[LOG_SLOPE] -= logUnit;
      curve[DIFFICULTY] = (curve[DIFFICULTY] - centre) * unit;
    }
    return unit;
  }

  /** The sums that `stepItems` in assembly/mltm/item-step.ts gives. `precision` is the difficulties' prior's. */
  moments(precision: number): Float64Array {
    const moments = new Float64Array(2 * LANES);
    for (const curve of this.#eachCurve()) {
      const difficulty = curve[DIFFICULTY];
      moments[0]++;
      moments[1] += difficulty;
      moments[2] += difficulty * difficulty + 1 / (curve[INFORMATION] + precision);
      for (const value of [LOG_SLOPE, GUESS, SLIP]) moments[LANES + value] += curve[value];
    }
    return moments;
  }

  items(precision: number): ItemParameters {
    const curves = this.#eachCurve();
    const column = (at: number, read = (value: number): number => value): Float32Array =>
      Float32Array.from(curves, (curve) => read(curve[at]));
    return {
      ...this.#start,
      difficulty: column(DIFFICULTY),
      difficultySpread: column(INFORMATION, (own) => 1 / Math.sqrt(own + precision)),
      slope: column(LOG_SLOPE, exp),
      guess: column(GUESS, fromUnbounded),
      slip: column(SLIP, fromUnbounded),
    };
  }

  #eachCurve(): Float32Array[] {
    const curves = this.#curves.view();
    return ranges(0, curves.length, this.#start.slope.length).map((own) => curves.subarray(...own));
  }

  #layOutGrid(nodes: number): void {
    const core = this.#core;
    const items = this.#start.slope.length;
    const tableBytes = coreFunctions().patternTableBytes(items, nodes / LANES);
    const levels = new Float32Array(nodes).map((_, at) => RADIUS * ((2 * at + 1) / nodes - 1));
    this.#clearGrid();
    this.#nodes = nodes;
    this.#test = core.struct([
      items,
      nodes / LANES,
      ...this.#answers,
      ...[
        core.allocate(Uint32Array, 2 * this.#students),
        core.copy(Float32Array, levels),
        core.allocate(Float32Array, items * nodes),
        core.allocate(Float32Array, 2 * items * nodes),
        core.room(tableBytes),
        core.room(tableBytes),
        core.allocate(Float32Array, nodes),
        this.#sums,
      ].map((part) => part.pointer),
    ]);
  }
}
