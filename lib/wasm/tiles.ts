// Packs responses into the tiles of assembly/mltm/tile.ts.
import { LANES, NOBODY, type Records } from "./records.ts";
import type { Core } from "./core.ts";

/** A scattered cell costs about this many that hold one quad. */
const SCATTERING_COST = 1.7;
const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;

export interface TrainingData {
  readonly records: Records;
  readonly items: number;
  /** The students, four to a quad. A quad's are of one group. */
  readonly lanes: Uint32Array;
  /** 1 for each response to leave out. */
  readonly skip?: Uint8Array;
  /** For each student, above 0. */
  readonly samplingWeight?: Float32Array;
  /** 1 for each item that shares the gates of the one before. */
  readonly isLaterStep?: Uint8Array;
}

/** Lays out quads [first, end), adds their answers' weights to `itemWeights`, and returns the struct. */
export function packTile(
  core: Core<unknown>,
  data: TrainingData,
  first: number,
  end: number,
  itemWeights: Float64Array,
): number {
  const lanes = data.lanes.subarray(LANES * first, LANES * end);
  const { isScattered, firstCell } = countCells(data, lanes);
  const cells = firstCell[data.items];
  const places = core.allocate(Uint32Array, (isScattered ? LANES : 1) * cells);
  const flags = core.allocate(Uint8Array, cells);
  const weights = (data.records.weight ?? data.samplingWeight) &&
    core.allocate(Float32Array, LANES * cells);
  const struct = core.struct([
    first,
    end - first,
    core.copy(Uint32Array, firstCell).pointer,
    Number(isScattered),
    places.pointer,
    flags.pointer,
    weights?.pointer ?? 0,
  ]);

  const { records: { firstResponse, item, correct, weight }, skip, samplingWeight } = data;
  const [placeView, flagView, weightView] = [places.view(), flags.view(), weights?.view()];
  // For each item, the slot after the last that was filled. A cell has a slot for each lane.
  const next = firstCell.map((cell) => LANES * cell);
  const latest = new Int32Array(data.items).fill(-LANES);
  for (let lane = 0; lane < lanes.length; lane++) {
    const student = lanes[lane];
    if (student === NOBODY) continue;
    const standsFor = samplingWeight ? samplingWeight[student] : 1;
    for (let at = firstResponse[student], last = firstResponse[student + 1]; at < last; at++) {
      if (skip && skip[at]) continue;
      const which = item[at];
      let slot = next[which];
      if (isScattered) placeView[slot] = FLOAT_BYTES * lane;
      else {
        slot = ((sharesCell(latest[which], lane) ? slot : slot + 3) & ~3) + (lane & 3);
        placeView[slot >> 2] = FLOAT_BYTES * (lane & ~3);
        latest[which] = lane;
      }
      next[which] = slot + 1;
      flagView[slot >> 2] |= (0x11 - 0x10 * correct[at]) << (slot & 3);
      const counts = weight ? standsFor * weight[at] : standsFor;
      if (weightView) weightView[slot] = counts;
      itemWeights[which] += counts;
    }
  }
  return struct;
}

/** Whether an answer in `lane` can join the cell of the item's last, which was in `earlier`. */
function sharesCell(earlier: number, lane: number): boolean {
  return earlier >> 2 === lane >> 2 && earlier !== lane;
}

function countCells(
  { records: { firstResponse, item }, items, skip }: TrainingData,
  lanes: Uint32Array,
): { isScattered: boolean; firstCell: Uint32Array } {
  const [scattered, byQuad] = [new Uint32Array(items + 1), new Uint32Array(items + 1)];
  const latest = new Int32Array(items).fill(-LANES);
  for (let lane = 0; lane < lanes.length; lane++) {
    const student = lanes[lane];
    if (student === NOBODY) continue;
    for (let at = firstResponse[student], last = firstResponse[student + 1]; at < last; at++) {
      if (skip && skip[at]) continue;
      const which = item[at];
      scattered[which + 1]++;
      if (!sharesCell(latest[which], lane)) byQuad[which + 1]++;
      latest[which] = lane;
    }
  }
  for (let which = 1; which <= items; which++) {
    scattered[which] = scattered[which - 1] + Math.ceil(scattered[which] / LANES);
    byQuad[which] += byQuad[which - 1];
  }
  const isScattered = SCATTERING_COST * scattered[items] < byQuad[items];
  return { isScattered, firstCell: isScattered ? scattered : byQuad };
}
