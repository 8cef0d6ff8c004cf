// The students' half of a marginal training step.
import { addTo, ONE, sumsOfFour } from "../math/lanes";
import { noise, substream } from "../math/random";
import { chainBytes, COORDINATE_BYTES, moveChain, placeChain } from "./chain";
import { Bank, SKILL_BYTES, Workspace } from "./likelihood";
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
  const skills = firstBank.skills;
  const rows = room + rowsOffset(skills);
  const rowBytes = tile.quads * 16;
  const partBytes = skills * rowBytes;
  const measure = adaptation > 0;
  for (let at: u32 = 0, quad = tile.firstQuad; at < tile.quads; at++, quad++) {
    const bank = load<Bank>(chains.banks + load<u32>(chains.groups + quad * 4) * 4);
    placeChain(bank, chains.states + quad * chainBytes(skills), work);
    for (let k: u32 = 0; k < skills; k++) {
      v128.store(rows + k * rowBytes + at * 16, v128.load(work.skills + k * SKILL_BYTES));
    }
  }
  memory.fill(rows + partBytes, 0, measure ? 2 * partBytes + rowBytes : partBytes);
  addTileGradient(firstBank, chains.items, tile, work, room, measure);

  const key = substream(seed, pass);
  for (let at: u32 = 0, quad = tile.firstQuad; at < tile.quads; at++, quad++) {
    const group = load<u32>(chains.groups + quad * 4);
    const chain = chains.states + quad * chainBytes(skills);
    const weight = chains.samplingWeights ? v128.load(chains.samplingWeights + quad * 16) : ONE;
    const perWeight = f32x4.div(ONE, weight);
    for (let k: u32 = 0, entry = rows + partBytes + at * 16; k <= skills; k++, entry += rowBytes) {
      const skill = work.skills + k * SKILL_BYTES;
      v128.store(skill, f32x4.mul(v128.load(entry), perWeight), 16);
      if (measure) v128.store(skill, f32x4.mul(v128.load(entry + partBytes), perWeight), 32);
    }
    addPopulationGradient(skills, chain, work, weight, work.populationSums + group * skills * 16);
    // The chunk's space is free between gradients.
    for (let k: u32 = 0; k <= skills; k++) {
      const keys = i32x4.splat(substream(substream(key, quad), k));
      v128.store(work.chunk + k * 16, noise(i32x4.add(keys, i32x4(0, 1, 2, 3))));
    }
    moveChain(load<Bank>(chains.banks + group * 4), chain, work, STRIDE, adaptation, work.chunk);
  }
}

/** As θ = mean + general · g + specific · z, their gradients are ∂/∂θ times 1, g and z. */
@inline
function addPopulationGradient(
  skills: u32,
  chain: usize,
  work: Workspace,
  weight: v128,
  sums: usize,
): void {
  const g = v128.load(chain + skills * COORDINATE_BYTES);
  for (let k: u32 = 0; k < skills; k++) {
    const byTheta = f32x4.mul(weight, v128.load(work.skills + k * SKILL_BYTES, 16));
    const bySpecific = f32x4.mul(byTheta, v128.load(chain + k * COORDINATE_BYTES));
    addTo(sums + k * 16, sumsOfFour(byTheta, f32x4.mul(byTheta, g), bySpecific, byTheta));
  }
}
