// Underdamped Langevin chains over a student's coordinates, four at a time. The splitting is BAOAB
// (Leimkuhler and Matthews, 2013), whose positions are exact for a Gaussian posterior at any stable
// step.
import { addTo, atLeast, atMost, constant, multiplyAdd, ONE } from "../math/lanes";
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
  const termCount = bank.termCount;
  const levels = work.levels;
  let mean = loadings + termCount * 4;
  for (
    let level = levels, end = levels + bank.levels * LEVEL_BYTES;
    level < end;
    level += LEVEL_BYTES
  ) {
    v128.store(level, f32x4.splat(0), 32);
    v128.store(level, f32x4.splat(0), 16);
    v128.store(level, v128.load32_splat(mean));
    mean += 4;
  }
  for (let at: u32 = 0, term = bank.terms; at < termCount; at++, term += 8) {
    const position = v128.load(chain + load<u32>(term, 4) * COORDINATE_BYTES);
    const loading = v128.load32_splat(loadings + at * 4);
    addTo(levels + load<u32>(term) * LEVEL_BYTES, f32x4.mul(loading, position));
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
  // v128 [coordinates][gradient, curvature], after the part of the chunk that may hold the noise.
  const sums = work.chunk + count * 16;
  for (let at: u32 = 0; at < count; at++) {
    v128.store(sums + at * 32, f32x4.splat(0));
    v128.store(sums + at * 32, ONE, 16);
  }
  const loadings = bank.population;
  const levels = work.levels;
  for (let at: u32 = 0, terms = bank.termCount, term = bank.terms; at < terms; at++, term += 8) {
    const own = sums + load<u32>(term, 4) * 32;
    const level = levels + load<u32>(term) * LEVEL_BYTES;
    const loading = v128.load32_splat(loadings + at * 4);
    addTo(own, f32x4.mul(loading, v128.load(level, 16)));
    if (adaptation > 0)
      addTo(own + 16, f32x4.mul(f32x4.mul(loading, loading), v128.load(level, 32)));
  }
  // g moves all of an item's links together, so its information is more than the sum of theirs.
  const largest = v128.load32_splat(bank.population + (bank.termCount + bank.levels) * 4);
  const information = v128.load(work.levels + bank.levels * LEVEL_BYTES, 32);
  v128.store(sums + count * 32 - 16, multiplyAdd(f32x4.mul(largest, largest), information, ONE));

  for (let at: u32 = 0; at < count; at++) {
    moveCoordinate(
      chain + at * COORDINATE_BYTES,
      v128.load(sums + at * 32),
      v128.load(sums + at * 32, 16),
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
