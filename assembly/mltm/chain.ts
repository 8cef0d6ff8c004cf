// Underdamped Langevin chains over a student's coordinates, four at a time. The splitting is BAOAB
// (Leimkuhler and Matthews, 2013), whose positions are exact for a Gaussian posterior at any stable
// step.
import { atLeast, atMost, constant, multiplyAdd, ONE } from "../math/lanes";
import { Bank, LEVEL_BYTES, Workspace } from "./likelihood";

/** A chain is v128 [coordinates][position, momentum, curvature]. */
export const COORDINATE_BYTES: u32 = 48;

/** A settled chain's push is about N(0, stride²). A far larger one would fling a new chain away. */
const LARGEST_PUSH = constant(3.5);
const HALF = constant(0.5);
const CARRY = 0.6;
const MOMENTUM_KEPT = constant(<f32>CARRY);
const MOMENTUM_DRAWN = constant(<f32>Math.sqrt(1 - CARRY * CARRY));

export function chainBytes(coordinates: u32): u32 {
  return coordinates * COORDINATE_BYTES;
}

/** Sets each level θ = mean + Σ loading · coordinate in the workspace, and clears its gradient. */
export function placeChain(bank: Bank, chain: usize, work: Workspace): void {
  const loadings = bank.population;
  const means = loadings + bank.termCount * 4;
  const ends = bank.termEnds;
  const coordinates = bank.termCoordinates;
  let term: u32 = 0;
  for (
    let at: u32 = 0, count = bank.levels, level = work.levels;
    at < count;
    at++, level += LEVEL_BYTES
  ) {
    let theta = v128.load32_splat(means + at * 4);
    for (const end = load<u32>(ends + at * 4) * 4; term < end; term += 4) {
      const position = v128.load(chain + load<u32>(coordinates + term) * COORDINATE_BYTES);
      theta = multiplyAdd(v128.load32_splat(loadings + term), position, theta);
    }
    v128.store(level, f32x4.splat(0), 32);
    v128.store(level, f32x4.splat(0), 16);
    v128.store(level, theta);
  }
}

/**
 * One step from the gradient in the workspace. Each coordinate's step is `stride` / √curvature, a
 * running mean that forgets at `adaptation`. `noise` is v128 [coordinates].
 */
export function moveChain(
  bank: Bank,
  chain: usize,
  work: Workspace,
  stride: f32,
  adaptation: f32,
  noise: usize,
): void {
  const count = bank.coordinates;
  const loadings = bank.population;
  const levels = work.levels;
  const ends = bank.useEnds;
  const uses = bank.uses;
  for (let at: u32 = 0, use = uses; at < count; at++) {
    let gradient = f32x4.splat(0);
    let curvature = ONE;
    for (const end = uses + load<u32>(ends + at * 4) * 8; use < end; use += 8) {
      const level = levels + load<u32>(use) * LEVEL_BYTES;
      const loading = v128.load32_splat(loadings + load<u32>(use, 4) * 4);
      gradient = multiplyAdd(loading, v128.load(level, 16), gradient);
      if (adaptation == 0) continue;
      curvature = multiplyAdd(f32x4.mul(loading, loading), v128.load(level, 32), curvature);
    }
    if (at == count - 1) {
      // g moves all of an item's links together, so its information is more than the sum of theirs.
      const largest = v128.load32_splat(loadings + (bank.termCount + bank.levels) * 4);
      const information = v128.load(levels + bank.levels * LEVEL_BYTES, 32);
      curvature = multiplyAdd(f32x4.mul(largest, largest), information, ONE);
    }
    moveCoordinate(
      chain + at * COORDINATE_BYTES,
      gradient,
      curvature,
      f32x4.splat(stride),
      f32x4.splat(adaptation),
      v128.load(noise + at * 16),
    );
  }
}

/**
 * With h the step, c the share of momentum carried over and ξ the shock:
 *
 *     p′ = p + h · ∂log posterior/∂x      p″ = c · p′ + √(1 − c²) · ξ      x += h · (p′ + p″) / 2
 */
@inline
function moveCoordinate(
  state: usize,
  gradient: v128,
  curvature: v128,
  stride: v128,
  rate: v128,
  shock: v128,
): void {
  const position = v128.load(state);
  const oldCurvature = v128.load(state, 32);
  const meanCurvature = multiplyAdd(f32x4.sub(curvature, oldCurvature), rate, oldCurvature);
  const step = f32x4.div(stride, f32x4.sqrt(meanCurvature));
  // The prior is N(0, 1), whose gradient is −position.
  const push = f32x4.mul(step, f32x4.sub(gradient, position));
  const capped = atLeast(atMost(push, LARGEST_PUSH), f32x4.neg(LARGEST_PUSH));
  const pushed = f32x4.add(capped, v128.load(state, 16));
  const momentum = multiplyAdd(pushed, MOMENTUM_KEPT, f32x4.mul(shock, MOMENTUM_DRAWN));
  v128.store(state, multiplyAdd(f32x4.mul(step, HALF), f32x4.add(pushed, momentum), position));
  v128.store(state, momentum, 16);
  v128.store(state, meanCurvature, 32);
}
