import { groupBy } from "../../statistics/grouped.ts";
import type { SearchLog } from "./search-log.ts";

const MOST_SWEEPS = 8;
/** A level of joining ends when a sweep moves under this share of its nodes. */
const SETTLED = 0.02;

/**
 * Joins the items into units that were practised together, going on from the units
 * `from`. A lower `resolution` gives larger ones. Units are numbered from 0, and an item that nobody
 * met is alone in its own.
 */
export function joinUnits(
  log: SearchLog,
  resolution: number,
  from: Uint32Array = Uint32Array.from({ length: log.answers.items }, (_, item) => item),
): Uint32Array {
  const { core, pointer, answers } = log;
  const { item } = answers;
  const count = 1 + from.reduce((last, unit) => Math.max(last, unit), 0);
  const node = item.map((own) => from[own]);
  const { positions: position, starts: first } = groupBy(node, count);
  const joined = core.scratch(() => {
    const unit = core.copy(Uint32Array, first.subarray(1).map((_, at) => at));
    const shares = Float32Array.from(
      first.subarray(1),
      (end, at) => (end - first[at]) / item.length,
    );
    const nodes = core.struct([
      ...[node, position, first].map((array) => core.copy(Uint32Array, array).pointer),
      count,
      unit.pointer,
      core.copy(Float32Array, shares).pointer,
      core.allocate(Float32Array, count).pointer,
      core.allocate(Uint32Array, count).pointer,
    ]);
    for (let sweep = 0; sweep < MOST_SWEEPS; sweep++) {
      const moved = core.kernels.mapsJoinNeighbours(pointer, nodes, resolution);
      if (moved <= SETTLED * count) break;
    }
    return unit.view().slice();
  });
  const numbers = new Map([...new Set(joined)].map((unit, at) => [unit, at]));
  const units = from.map((unit) => numbers.get(joined[unit])!);
  return numbers.size < count ? joinUnits(log, resolution, units) : units;
}
