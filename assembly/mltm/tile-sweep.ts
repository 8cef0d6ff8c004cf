// The students' half of a marginal training step.
import { addTo, ONE } from "../math/lanes";
import { noise, substream } from "../math/random";
import { chainBytes, COORDINATE_BYTES, moveChain, placeChain } from "./chain";
import { Bank, LEVEL_BYTES, Workspace } from "./likelihood";
import { addTileGradient, rowsOffset, Tile } from "./tile";

/** Training's chains must keep up with the items, so they take the longest stable steps. */
const STRIDE: f32 = 0.7;

/** Every student's chain. A quad is four students, one to a lane. */
@unmanaged
export class Chains {
  banks: usize; // Bank pointers [groups], which differ only in their populations
  groups: usize; // u32 [quads]
  /** v128 [quads], or 0. A tile's weights include these, which the chains must not feel. */
  samplingWeights: usize;
  states: usize;
  items: u32;
}

/**
 * Moves a tile's chains one step, and adds the gradients for the items and the population, taken at
 * the chains' positions, to the workspace's sums. By Fisher's identity they average to the marginal
 * likelihood's: ∇log P(y) = E[∇log P(y | θ) | y] (Cai, 2010).
 *
 * The workspace's `populationSums` has a table for each group, and
 * `room` has `tileRoomBytes`. Information is measured only if `adaptation` is above 0.
 */
export function sweepTile(
  chains: Chains,
  tile: Tile,
  work: Workspace,
  room: usize,
  adaptation: f32,
  seed: u32,
  pass: u32,
): void {
  const firstBank = load<Bank>(chains.banks);
  const levels = firstBank.levels;
  const coordinates = firstBank.coordinates;
  const rows = room + rowsOffset(firstBank.skills);
  const rowBytes = tile.quads * 16;
  const partBytes = levels * rowBytes;
  const measure = adaptation > 0;
  const banks = chains.banks;
  const groups = chains.groups;
  const states = chains.states;
  const ownLevels = work.levels;
  const firstQuad = tile.firstQuad;
  const quads = tile.quads;
  for (let at: u32 = 0, quad = firstQuad; at < quads; at++, quad++) {
    const bank = load<Bank>(banks + load<u32>(groups + quad * 4) * 4);
    placeChain(bank, states + quad * chainBytes(coordinates), work);
    for (let k: u32 = 0; k < levels; k++) {
      v128.store(rows + k * rowBytes + at * 16, v128.load(ownLevels + k * LEVEL_BYTES));
    }
  }
  memory.fill(rows + partBytes, 0, measure ? 2 * partBytes + rowBytes : partBytes);
  addTileGradient(firstBank, chains.items, tile, work, room, measure);

  const key = substream(seed, pass);
  const shocks = work.shocks;
  for (let at: u32 = 0, quad = firstQuad; at < quads; at++, quad++) {
    const group = load<u32>(groups + quad * 4);
    const chain = states + quad * chainBytes(coordinates);
    const weight = chains.samplingWeights ? v128.load(chains.samplingWeights + quad * 16) : ONE;
    const perWeight = f32x4.div(ONE, weight);
    for (let k: u32 = 0, entry = rows + partBytes + at * 16; k <= levels; k++, entry += rowBytes) {
      const level = ownLevels + k * LEVEL_BYTES;
      v128.store(level, f32x4.mul(v128.load(entry), perWeight), 16);
      if (measure) v128.store(level, f32x4.mul(v128.load(entry + partBytes), perWeight), 32);
    }
    const sums = work.populationSums + group * (firstBank.termCount + levels) * 16;
    addPopulationGradient(firstBank, chain, ownLevels, weight, sums);
    const ownKey = substream(key, quad);
    for (let k: u32 = 0; k < coordinates; k++) {
      const keys = i32x4.splat(substream(ownKey, k));
      v128.store(shocks + k * 16, noise(i32x4.add(keys, i32x4(0, 1, 2, 3))));
    }
    moveChain(load<Bank>(banks + group * 4), chain, work, STRIDE, adaptation, shocks);
  }
}

/** A loading's gradient is ∂/∂θ times its coordinate, and a mean's is ∂/∂θ. */
@inline
function addPopulationGradient(
  bank: Bank,
  chain: usize,
  levels: usize,
  weight: v128,
  sums: usize,
): void {
  const ends = bank.termEnds;
  const coordinates = bank.termCoordinates;
  const meanSums = sums + bank.termCount * 16;
  for (let level: u32 = 0, count = bank.levels, term: u32 = 0; level < count; level++) {
    const gradient = f32x4.mul(weight, v128.load(levels + level * LEVEL_BYTES, 16));
    addTo(meanSums + level * 16, gradient);
    for (const end = load<u32>(ends + level * 4); term < end; term++) {
      const position = v128.load(chain + load<u32>(coordinates + term * 4) * COORDINATE_BYTES);
      addTo(sums + term * 16, f32x4.mul(gradient, position));
    }
  }
}
