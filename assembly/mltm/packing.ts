// Packs stored answers in the ways that the kernels read them.
import { Answers } from "./likelihood";
import {
  endOf,
  firstOf,
  HELD_OUT,
  maskOf,
  Part,
  RIGHT,
  samplingWeightOf,
  studentAt,
  weightAt,
  weightOffset,
} from "./records";
import { Tile } from "./tile";

/** Marks a lane that holds no student. */
const NOBODY = u32.MAX_VALUE;
/** A scattered cell costs about this many that hold one quad. */
const SCATTERING_COST: f64 = 1.7;

/**
 * Lays out a quad for each student, who fills all four of its lanes. `table` is u32 [items][4]: the cell
 * for each kind of answer, or 0 for one that is not wanted. Returns the number of cells.
 */
export function packSingly(part: Part, table: usize, packed: Answers): u32 {
  const weights = weightOffset(part);
  const cells = packed.cells;
  let next = cells;
  for (let place: u32 = 0; place < part.count; place++) {
    for (let at = firstOf(part, place), end = endOf(part, place); at < end; at += 4) {
      const cell = load<u32>(table + load<u32>(at) * 4);
      // A cell that is not wanted is written over, which is quicker than a branch that cannot be foreseen.
      store<u32>(next, cell);
      if (weights) v128.store(packed.weights + (next - cells) * 4, v128.load32_splat(at + weights));
      next += cell & 4;
    }
    store<u32>(packed.firstCell + place * 4, <u32>(next - cells) / 4, 4);
  }
  return <u32>(next - cells) / 4;
}

// In the next two the part's students are lanes, four to a quad. `room` is u32 [items][4].

/** Fills in a tile's `firstCell` and `isScattered`, and returns its number of cells. */
export function countCells(part: Part, items: u32, tile: Tile, room: usize): u32 {
  // For each item: the lane after that of its last answer, its answers, and its cells by quad.
  memory.fill(room, 0, items * 16);
  const leavesOut = part.leavesOut;
  for (let lane: u32 = 0; lane < 4 * tile.quads; lane++) {
    const place = 4 * tile.firstQuad + lane;
    if (studentAt(part, place) == NOBODY) continue;
    for (let at = firstOf(part, place), end = endOf(part, place); at < end; at += 4) {
      const answer = load<u32>(at);
      if (answer & leavesOut) continue;
      const own = room + (answer >> 2) * 16;
      store<u32>(own, load<u32>(own, 4) + 1, 4);
      store<u32>(own, load<u32>(own, 8) + u32(needsCell(load<u32>(own), lane)), 8);
      store<u32>(own, lane + 1);
    }
  }
  let scattered: f64 = 0;
  let byQuad: f64 = 0;
  for (let own = room; own < room + items * 16; own += 16) {
    store<u32>(own, (load<u32>(own, 4) + 3) / 4, 4);
    scattered += load<u32>(own, 4);
    byQuad += load<u32>(own, 8);
  }
  tile.isScattered = u32(SCATTERING_COST * scattered < byQuad);
  let cells: u32 = 0;
  for (let item: u32 = 0; item < items; item++) {
    cells += load<u32>(room + item * 16 + (tile.isScattered ? 4 : 8));
    store<u32>(tile.firstCell + item * 4, cells, 4);
  }
  return cells;
}

/** Whether an answer in `lane` cannot join the item's last cell, whose free lanes begin at `free`. */
@inline
function needsCell(free: u32, lane: u32): bool {
  return <bool>(u32(free <= (lane & ~3)) | u32(free > lane));
}

/** Fills a counted tile's cells, and adds their answers' weights to `itemWeights`, f64 [items]. */
export function fillCells(
  part: Part,
  items: u32,
  tile: Tile,
  room: usize,
  itemWeights: usize,
): void {
  // For each item: the lane after that of its last answer, and the slot after its last. A cell has four.
  for (let item: u32 = 0; item < items; item++) {
    v128.store(room + item * 16, i32x4(0, 4 * load<u32>(tile.firstCell + item * 4), 0, 0));
  }
  const mask = maskOf(part);
  const weights = weightOffset(part);
  const isScattered = tile.isScattered;
  const places = tile.places;
  const flags = tile.flags;
  const slotWeights = tile.weights;
  for (let lane: u32 = 0; lane < 4 * tile.quads; lane++) {
    const place = 4 * tile.firstQuad + lane;
    if (studentAt(part, place) == NOBODY) continue;
    const standsFor = <f64>samplingWeightOf(part, place);
    for (let at = firstOf(part, place), end = endOf(part, place); at < end; at += 4) {
      const answer = load<u32>(at) & mask;
      if (answer & HELD_OUT) continue;
      const own = room + (answer >> 2) * 16;
      let slot = load<u32>(own, 4);
      if (isScattered) store<u32>(places + slot * 4, 4 * lane);
      else {
        slot = ((slot + 3 * u32(needsCell(load<u32>(own), lane))) & ~3) + (lane & 3);
        store<u32>(places + (slot & ~3), 4 * (lane & ~3));
        store<u32>(own, lane + 1);
      }
      store<u32>(own, slot + 1, 4);
      const flag = flags + (slot >> 2);
      store<u8>(flag, load<u8>(flag) | ((0x11 - 0x10 * (answer & RIGHT)) << (slot & 3)));
      const weight = standsFor * weightAt(at, weights);
      if (slotWeights) store<f32>(slotWeights + slot * 4, <f32>weight);
      const total = itemWeights + (answer >> 2) * 8;
      store<f64>(total, load<f64>(total) + weight);
    }
  }
}
