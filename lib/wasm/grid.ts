// Lays out the `Grid` of assembly/mltm/grid.ts: an even lattice along independent axes of the
// population, cut to a ball.
import { LANES } from "./records.ts";
import { type Core, coreFunctions } from "./core.ts";
import { choleskyColumns, type ItemParameters, type Population } from "./parameters.ts";

/** By the number of skills, in standard deviations. Further out is about a student in 10,000. */
const RADIUS = [0, 6, 5.4, 5, 5];
/** A high figure for P (1 − P), averaged over a record. */
const TYPICAL_VARIANCE = 0.2;
// With nodes h apart and a posterior of spread σ, the error is about 2 exp(−2π² σ² / h²).
const USUAL_SPACING = 1.4;
const WIDEST_SPACING = 1.8;
/** In the population's spreads, and in logits of the steepest item. */
const SPACING_LIMITS = { spreads: 1.2, logits: 2.5 };
const COARSE = { spacing: 1.35, radius: 4 };
const NODES_AT_ONCE = 4 * LANES;
/** On a smaller grid, or a longer test, finding a record's differences from the usual one saves nothing. */
const DIFFERENCES = { fewestNodes: 128, mostItems: 255 };

export interface GridLimits {
  /** The length of record to resolve. */
  readonly answers: number;
  readonly nodes: number;
  readonly bytes: number;
  /** Whether only means over many students are wanted, for which a fifth of the nodes will do. */
  readonly isCoarse: boolean;
}

/** Returns nothing where the grid would pass its limits. */
export function layOutGrid(
  core: Core<{ fillGrid(grid: number, bank: number): void }>,
  bank: number,
  items: ItemParameters,
  population: Population,
  limits: GridLimits,
): { struct: number; vectors: number } | undefined {
  const skills = population.mean.length;
  const count = items.slope.length;
  if (skills >= RADIUS.length) return;
  const axes = choleskyColumns(population);
  const resolution = new Float32Array(LANES * count);
  const spacing = axes.map((axis, at) => {
    const slopes = slopesAlong(axis, items);
    const information = slopes.map((slope) => TYPICAL_VARIANCE * slope * slope);
    const precision = 1 + (limits.answers * information.reduce((a, b) => a + b)) / count;
    const gap = Math.min(
      USUAL_SPACING / Math.sqrt(precision),
      SPACING_LIMITS.spreads,
      SPACING_LIMITS.logits / slopes.reduce((a, b) => Math.max(a, b)),
    );
    const mostInformation = (WIDEST_SPACING / gap) * (WIDEST_SPACING / gap) - 1;
    information.forEach((value, item) => resolution[LANES * item + at] = value / mostInformation);
    return gap;
  });
  const points = limits.isCoarse
    ? lattice(spacing.map((gap) => COARSE.spacing * gap), COARSE.radius, limits.nodes)
    : lattice(spacing, RADIUS[skills], limits.nodes);
  if (!points) return;
  const vectors = (Math.ceil(points.length / NODES_AT_ONCE) * NODES_AT_ONCE) / LANES;
  const tableBytes = coreFunctions().gridTableBytes(count, vectors);
  if (tableBytes > limits.bytes) return;

  const levels = new Float32Array(LANES * vectors * skills);
  const logPrior = new Float32Array(LANES * vectors).fill(-1e30);
  points.forEach((point, node) => {
    logPrior[node] = -point.reduce((total, z) => total + z * z, 0) / 2;
    for (let k = 0; k < skills; k++) {
      const level = point.reduce((total, z, at) => total + z * axes[at][k], population.mean[k]);
      levels[LANES * (Math.floor(node / LANES) * skills + k) + node % LANES] = level;
    }
  });
  const hasDifferences = points.length >= DIFFERENCES.fewestNodes && count <= DIFFERENCES.mostItems;
  const struct = core.struct([
    vectors,
    count,
    core.copy(Float32Array, levels).pointer,
    core.copy(Float32Array, logPrior).pointer,
    core.room(tableBytes).pointer,
    core.copy(Float32Array, resolution).pointer,
    hasDifferences ? core.allocate(Float32Array, (1 + 2 * count) * LANES * vectors).pointer : 0,
    core.allocate(Uint8Array, count).pointer,
  ]);
  core.kernels.fillGrid(struct, bank);
  return { struct, vectors };
}

/** For each item, about the most that its logit moves for a unit along `axis`. */
function slopesAlong(axis: readonly number[], items: ItemParameters): Float64Array {
  return Float64Array.from(items.slope, (slope, item) => {
    let [total, gates, largest] = [0, 0, 0];
    for (let link = items.firstLink[item]; link < items.firstLink[item + 1]; link++) {
      const move = items.gate[link] * Math.abs(axis[items.skill[link]]);
      [total, gates, largest] = [total + move, gates + items.gate[link], Math.max(largest, move)];
    }
    return slope * Math.max(largest, total / Math.sqrt(Math.max(1, gates)));
  });
}

/** The lattice's points within `radius` of the origin, unless there are more than `most`. */
function lattice(spacing: readonly number[], radius: number, most: number): number[][] | undefined {
  let points: number[][] = [[]];
  for (const gap of spacing) {
    const longer: number[][] = [];
    for (const point of points) {
      const room = point.reduce((left, z) => left - z * z, radius * radius);
      const reach = Math.floor(Math.sqrt(Math.max(0, room)) / gap);
      if (!(longer.length + 2 * reach < most)) return;
      for (let step = -reach; step <= reach; step++) longer.push([...point, step * gap]);
    }
    points = longer;
  }
  return points;
}
