// The likelihood's gradients for a tile of students, an item at a time. An item's parameters and
// sums then stay in registers, and on a sparse log any four students who answered it fill the lanes.
import { expBottom, expTop, powerOfTwo } from "../math/exp";
import {
  addTo,
  atLeast,
  atMost,
  constant,
  multiplyAdd,
  ONE,
  sumOfLanes,
  sumsOfFour,
} from "../math/lanes";
import { log } from "../math/log";
import { Bank, Item, itemAt, LANE_FLAGS, Link, SMALLEST_PRODUCT, Workspace } from "./likelihood";

/** Some students' answers, by item. A cell is four answers to one item. */
@unmanaged
export class Tile {
  firstQuad: u32;
  quads: u32;
  firstCell: usize; // u32 [items + 1]
  /** Whether a cell names four students, or one quad of them. */
  isScattered: u32;
  places: usize; // u32 [cells][4 or 1]: the students' byte offsets in a row
  flags: usize; // u8 [cells]: wrong lanes · 16 + answered lanes
  weights: usize; // v128 [cells], or 0 where every weight is 1
}

/** Cells go through each stage this many at a time. */
const RUN: u32 = 32;
/** For a cell: its product and then its residual, its information, and its links' total slope. */
const CELL_BYTES: u32 = 48;
/** For a link in a cell: ∂log C/∂θ over slope · gate, −∂log C/∂gate, and θ − difficulty. */
const LINK_BYTES: u32 = 48;
const LARGEST_CHANCE = constant(1 - 1e-7);

/** The room for `addTileGradient`'s runs, and then for its rows. */
export function tileRoomBytes(skills: u32, levels: u32, quads: u32): u32 {
  return rowsOffset(skills) + (3 * levels + 1) * quads * 16;
}

/** The rows are v128 [quads] each: θ for each level, ∂/∂θ for each, and information for each and g. */
@inline
export function rowsOffset(skills: u32): u32 {
  return RUN * (CELL_BYTES + skills * LINK_BYTES);
}

/**
 * Adds the students' gradients to the rows in `room`, and the items' to the workspace's sums. With
 * `measure`, also adds the information and the log likelihood. The formulas are `addGradient`'s.
 */
export function addTileGradient(
  bank: Bank,
  items: u32,
  tile: Tile,
  work: Workspace,
  room: usize,
  measure: bool,
): void {
  for (let item: u32 = 0; item < items; item++) {
    const last = load<u32>(tile.firstCell + item * 4, 4);
    for (let first = load<u32>(tile.firstCell + item * 4); first < last; first += RUN) {
      const count = min(RUN, last - first);
      if (tile.isScattered) {
        if (measure) addRun(bank, item, tile, first, count, work, room, true, true);
        else addRun(bank, item, tile, first, count, work, room, true, false);
      } else if (measure) addRun(bank, item, tile, first, count, work, room, false, true);
      else addRun(bank, item, tile, first, count, work, room, false, false);
    }
  }
}


@inline
function addRun(
  bank: Bank,
  index: u32,
  tile: Tile,
  first: u32,
  count: u32,
  work: Workspace,
  room: usize,
  scattered: bool,
  measure: bool,
): void {
  const item = itemAt(bank.items, index);
  const stride: u32 = scattered ? 16 : 4;
  const places = tile.places + first * stride;
  const rows = room + rowsOffset(bank.skills);
  const rowBytes = tile.quads * 16;
  const partBytes = bank.levels * rowBytes;
  const end = room + count * CELL_BYTES;
  const firstLink = bank.links + item.firstLink * 16;
  const endLink = firstLink + item.linkCount * 16;

  for (let cell = room; cell < end; cell += CELL_BYTES) {
    v128.store(cell, ONE);
    if (measure) v128.store(cell, f32x4.splat(0), 32);
  }
  let kept = room + RUN * CELL_BYTES;
  for (let link = firstLink; link < endLink; link += 16) {
    const row = rows + changetype<Link>(link).level * rowBytes;
    const slope = v128.load32_splat(link, offsetof<Link>("slope"));
    const difficulty = v128.load32_splat(link, offsetof<Link>("difficulty"));
    const shut = f32x4.splat(1 - changetype<Link>(link).gate);
    for (
      let cell = room, at = places;
      cell < end;
      cell += CELL_BYTES, at += stride, kept += LINK_BYTES
    ) {
      const margin = f32x4.sub(gather(row, at, scattered), difficulty);
      const power = powerOfTwo(f32x4.mul(slope, margin));
      const pass = expTop(power);
      const fail = expBottom(power);
      const perTotal = f32x4.div(ONE, f32x4.add(pass, fail));
      const through = multiplyAdd(shut, fail, pass);
      const lost = f32x4.div(fail, through);
      v128.store(cell, f32x4.mul(v128.load(cell), f32x4.mul(through, perTotal)));
      v128.store(kept, f32x4.mul(f32x4.mul(pass, perTotal), lost));
      v128.store(kept, lost, 16);
      v128.store(kept, margin, 32);
    }
  }

  addResiduals(item, tile, first, room, end, work, work.itemSums + index * 16, measure);

  kept = room + RUN * CELL_BYTES;
  for (let link = firstLink; link < endLink; link += 16) {
    const row = rows + partBytes + changetype<Link>(link).level * rowBytes;
    const steepness = f32x4.splat(changetype<Link>(link).slope * changetype<Link>(link).gate);
    let byTheta = f32x4.splat(0);
    let information = byTheta;
    let byGate = byTheta;
    let byLogSlope = byTheta;
    for (
      let cell = room, at = places;
      cell < end;
      cell += CELL_BYTES, at += stride, kept += LINK_BYTES
    ) {
      const residual = v128.load(cell);
      const slope = f32x4.mul(steepness, v128.load(kept));
      const gradient = f32x4.mul(residual, slope);
      scatter(row, at, gradient, scattered);
      byTheta = f32x4.add(byTheta, gradient);
      byGate = multiplyAdd(residual, v128.load(kept, 16), byGate);
      byLogSlope = multiplyAdd(gradient, v128.load(kept, 32), byLogSlope);
      if (measure) {
        const share = f32x4.mul(f32x4.mul(v128.load(cell, 16), slope), slope);
        scatter(row + partBytes, at, share, scattered);
        information = f32x4.add(information, share);
        addTo(cell + 32, slope);
      }
    }
    addTo(
      work.linkSums + (link - bank.links),
      sumsOfFour(byTheta, information, byGate, byLogSlope),
    );
  }
  if (!measure) return;
  for (let cell = room, at = places; cell < end; cell += CELL_BYTES, at += stride) {
    const slope = v128.load(cell, 32);
    const share = f32x4.mul(f32x4.mul(v128.load(cell, 16), slope), slope);
    scatter(rows + 3 * partBytes, at, share, scattered);
  }
}

/** Turns each cell's product C into its residual ∂log likelihood/∂log C. */
@inline
function addResiduals(
  item: Item,
  tile: Tile,
  first: u32,
  room: usize,
  end: usize,
  work: Workspace,
  sums: usize,
  measure: bool,
): void {
  const span = f32x4.splat(item.span);
  const guess = f32x4.splat(item.guess);
  const flags = tile.flags;
  const weights = tile.weights;
  let byGuess = f32x4.splat(0);
  let bySlip = byGuess;
  let logLikelihood = byGuess;
  for (let cell = room, at = first; cell < end; cell += CELL_BYTES, at++) {
    const flag = <u32>load<u8>(flags + at);
    const weight = v128.load(weights ? weights + at * 16 : LANE_FLAGS + (flag & 15) * 16);
    const product = atLeast(v128.load(cell), SMALLEST_PRODUCT);
    const earned = f32x4.mul(product, span);
    const chance = atMost(f32x4.add(earned, guess), LARGEST_CHANCE);
    // The answer's own chance, negated if it was wrong.
    const signed = f32x4.sub(chance, v128.load(LANE_FLAGS + (flag & 0xf0)));
    const byChance = f32x4.div(weight, signed);
    v128.store(cell, f32x4.mul(byChance, earned));
    byGuess = f32x4.add(byGuess, byChance);
    bySlip = multiplyAdd(byChance, product, bySlip);
    if (measure) {
      const precision = f32x4.div(weight, f32x4.mul(chance, f32x4.sub(ONE, chance)));
      v128.store(cell, f32x4.mul(f32x4.mul(precision, earned), earned), 16);
      logLikelihood = multiplyAdd(weight, log(f32x4.abs(signed)), logLikelihood);
    }
  }
  const nothing = f32x4.splat(0);
  addTo(sums, sumsOfFour(f32x4.sub(byGuess, bySlip), bySlip, nothing, nothing));
  if (measure) work.logLikelihood += sumOfLanes(logLikelihood);
}


@inline
function gather(row: usize, place: usize, scattered: bool): v128 {
  if (!scattered) return v128.load(row + load<u32>(place));
  let values = v128.load32_zero(row + load<u32>(place));
  values = v128.load32_lane(row + load<u32>(place, 4), values, 1);
  values = v128.load32_lane(row + load<u32>(place, 8), values, 2);
  return v128.load32_lane(row + load<u32>(place, 12), values, 3);
}

/** Lane by lane, since a cell may hold two answers of one student. */
@inline
function scatter(row: usize, place: usize, values: v128, scattered: bool): void {
  if (!scattered) return addTo(row + load<u32>(place), values);
  addOne(row + load<u32>(place), f32x4.extract_lane(values, 0));
  addOne(row + load<u32>(place, 4), f32x4.extract_lane(values, 1));
  addOne(row + load<u32>(place, 8), f32x4.extract_lane(values, 2));
  addOne(row + load<u32>(place, 12), f32x4.extract_lane(values, 3));
}


@inline
function addOne(address: usize, value: f32): void {
  store<f32>(address, load<f32>(address) + value);
}
