// Underdamped Langevin chains over a student's g and z, four at a time. The splitting is BAOAB
// (Leimkuhler and Matthews, 2013), whose positions are exact for a Gaussian posterior at any stable
// step.
import { atLeast, atMost, constant, multiplyAdd, ONE } from "../math/lanes";
import { Bank, SKILL_BYTES, Workspace } from "./likelihood";

/** A chain is v128 [skills + 1][position, momentum, curvature]; the last row is g. */
export const COORDINATE_BYTES: u32 = 48;

/** A settled chain's push is about N(0, stride²). A far larger one would fling a new chain away. */
const LARGEST_PUSH = constant(3.5);
const HALF = constant(0.5);
const CARRY = 0.6;
const MOMENTUM_KEPT = constant(<f32>CARRY);
const MOMENTUM_DRAWN = constant(<f32>Math.sqrt(1 - CARRY * CARRY));

export function chainBytes(skills: u32): u32 {
  return (skills + 1) * COORDINATE_BYTES;
}

/** Sets θ = mean + general · g + specific · z in the workspace, and clears its gradient. */
export function placeChain(bank: Bank, chain: usize, work: Workspace): void {
  const g = v128.load(chain + bank.skills * COORDINATE_BYTES);
  for (let k: u32 = 0; k < bank.skills; k++) {
    const prior = bank.population + k * 16;
    const z = v128.load(chain + k * COORDINATE_BYTES);
    const shared = multiplyAdd(v128.load32_splat(prior, 4), g, v128.load32_splat(prior));
    const skill = work.skills + k * SKILL_BYTES;
    v128.store(skill, multiplyAdd(v128.load32_splat(prior, 8), z, shared));
    v128.store(skill, f32x4.splat(0), 16);
    v128.store(skill, f32x4.splat(0), 32);
  }
}

/**
 * One step from the gradient in the workspace. Each coordinate's step is `stride` / √curvature, a
 * running mean that forgets at `adaptation`. `noise` is v128 [skills + 1].
 */
export function moveChain(
  bank: Bank,
  chain: usize,
  work: Workspace,
  stride: f32,
  adaptation: f32,
  noise: usize,
): void {
  const rate = f32x4.splat(adaptation);
  let byGeneral = f32x4.splat(0);
  let largestGeneral = f32x4.splat(0);
  for (let k: u32 = 0; k <= bank.skills; k++) {
    const skill = work.skills + k * SKILL_BYTES;
    let gradient = byGeneral;
    let scale = largestGeneral;
    if (k < bank.skills) {
      const general = v128.load32_splat(bank.population + k * 16, 4);
      const byTheta = v128.load(skill, 16);
      byGeneral = multiplyAdd(general, byTheta, byGeneral);
      largestGeneral = atLeast(largestGeneral, general);
      scale = v128.load32_splat(bank.population + k * 16, 8);
      gradient = f32x4.mul(scale, byTheta);
    }
    const curvature = multiplyAdd(f32x4.mul(scale, scale), v128.load(skill, 32), ONE);
    const shock = v128.load(noise + k * 16);
    moveCoordinate(
      chain + k * COORDINATE_BYTES,
      gradient,
      curvature,
      f32x4.splat(stride),
      rate,
      shock,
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
