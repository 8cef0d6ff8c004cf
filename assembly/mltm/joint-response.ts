// The Q-gated MLTM for one response, forward and backward. Equations are numbered as in Moore et
// al., "Skills Embeddings" (2019). Gradients are of log P, which keeps them alive where P itself
// underflows.
import { addTo, atLeast, atMost, constant, multiplyAdd, ONE } from "../math/lanes";
import { Joint, Response } from "./joint-tables";

/** A student's closed gate lets this much through, so that log P and its gradient stay finite. */
const GATE_LEAK = constant(1e-4);
const LARGEST_ODDS = constant(1e30);

/**
 * Four partial products of P, from a student's and an item's rows of powers.
 *
 *     σ(θ, β) = 1 / (1 + e^−(θ − β)), which is P itself for one skill        (equations 1 and 2)
 *     P = ∏ σ(θ_k, β_k), over the skills that the item needs                 (equation 3)
 *
 * With odds e^(β − θ) against, and the item's gate q_i = min(β, 1), a skill's factor is
 * kept / total = (1 + (1 − q_i) · odds) / (1 + odds). That is equation 6 with q_s = 1. The totals'
 * product may overflow, which rightly gives 0. `one` is `ONE`, which a caller keeps in a register.
 */
@inline
export function forward(student: usize, item: usize, rowBytes: u32, one: v128): v128 {
  let kept = one;
  let total = one;
  for (let vector: u32 = 0; vector < rowBytes >> 4; vector++) {
    const ease = v128.load(student);
    kept = f32x4.mul(kept, multiplyAdd(ease, v128.load(item, 16), one));
    total = f32x4.mul(total, multiplyAdd(ease, v128.load(item), one));
    student += 16;
    item += 32;
  }
  return f32x4.div(kept, total);
}

/**
 * For four skills: takes `residual` · −∂log P/∂β from the item's gradient at `beta`, and returns
 * `residual` · ∂log P/∂θ.
 *
 *     ∂log P/∂θ = 1 / kept − 1 / total        −∂log P/∂β = ∂log P/∂θ + [β < 1] · odds / kept
 */
@inline
export function backward(ease: v128, item: usize, beta: usize, residual: v128, one: v128): v128 {
  const sparedPower = v128.load(item, 16);
  const odds = f32x4.mul(ease, v128.load(item));
  const perKept = f32x4.div(residual, multiplyAdd(ease, sparedPower, one));
  const rasch = f32x4.sub(perKept, f32x4.div(residual, f32x4.add(one, odds)));
  const byGate = v128.and(i32x4.gt_s(sparedPower, i32x4.splat(0)), f32x4.mul(odds, perKept));
  v128.store(beta, f32x4.sub(v128.load(beta), f32x4.add(rasch, byGate)));
  return rasch;
}

/**
 * Both directions for the rarer student whose own gates, q_s = min(θ, 1), are not all open. Returns
 * the partial products, and with `learns` adds `residual` times the gradient of log P.
 *
 *     P = ∏ G(q_s, q_i, σ(θ_k, β_k)), over all skills                        (equation 5)
 *     G(q_s, q_i, σ) = σ · q_i · q_s + (1 − q_i)                             (equation 6)
 */
export function throughGates(joint: Joint, response: Response, learns: bool, residual: f32): v128 {
  const students = joint.students;
  const items = joint.items;
  let student = response.student * joint.rowBytes;
  let item = response.item * joint.rowBytes;
  let product = ONE;
  for (const end = student + joint.rowBytes; student < end; student += 16, item += 16) {
    const ability = v128.load(students.weights + student);
    const difficulty = v128.load(items.weights + item);
    const odds = f32x4.mul(
      v128.load(students.powers + student),
      v128.load(items.powers + item * 2),
    );
    const pass = f32x4.div(ONE, f32x4.add(ONE, atMost(odds, LARGEST_ODDS)));
    const needed = atMost(difficulty, ONE);
    const gatedPass = f32x4.mul(pass, atLeast(atMost(ability, ONE), GATE_LEAK));
    const factor = multiplyAdd(needed, gatedPass, f32x4.sub(ONE, needed));
    product = f32x4.mul(product, factor);
    if (!learns) continue;
    const rasch = f32x4.mul(f32x4.mul(needed, gatedPass), f32x4.sub(ONE, pass));
    const byStudentGate = v128.and(f32x4.lt(ability, ONE), f32x4.mul(needed, pass));
    const byItemGate = v128.and(f32x4.lt(difficulty, ONE), f32x4.sub(ONE, gatedPass));
    const scale = f32x4.splat(residual);
    const byTheta = f32x4.div(f32x4.add(rasch, byStudentGate), factor);
    const byBeta = f32x4.neg(f32x4.div(f32x4.add(rasch, byItemGate), factor));
    addTo(students.gradient + student, f32x4.mul(scale, byTheta));
    addTo(items.gradient + item, f32x4.mul(scale, byBeta));
  }
  return product;
}
