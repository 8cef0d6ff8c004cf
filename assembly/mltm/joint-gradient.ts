// The Q-gated MLTM for given θ and β, forward and backward. Lanes hold skills; rows are padded to
// whole vectors with β = 0, a closed gate, whose factor is 1.
import { exp } from "../math/exp";
import {
  addTo,
  atLeast,
  atMost,
  constant,
  multiplyAdd,
  ONE,
  productsOfFour,
  sumOfLanes,
} from "../math/lanes";
import { log } from "../math/log";

/** One embedding table. */
@unmanaged
export class Table {
  weights: usize; // f32 [rows][width]
  gradient: usize; // f32 [rows][width], of the log likelihood
  moments: usize; // f32 [rows][2 · width]
  ceilings: usize; // f32 [rows][width] or, where `ceilingStride` is 0, [width]
  ceilingStride: u32;
  floor: u32;
  isTouched: usize; // u8 [rows]
  touched: usize; // u32 [rows + 1]
}


@unmanaged
export class Joint {
  students: Table;
  items: Table;
  rowBytes: u32;
  scratch: usize; // v128 [CHUNK][2 + 2 · width / 4]
}


@unmanaged
export class Response {
  student: u32;
  item: u32;
  /** The weight, negated for a wrong answer. */
  signedWeight: f32;
}

export const RESPONSE_BYTES: u32 = 12;
/** Responses go through each stage this many at a time, so that their long chains overlap. */
const CHUNK: u32 = 16;

/** A student's closed gate lets this much through, so that log P and its gradient stay finite. */
const GATE_LEAK = constant(1e-4);
const SMALLEST_CHANCE = constant(1e-30);
const SMALLEST_MISS = constant(1e-7);

/**
 * Returns four partial products of P. With `backward`, also leaves ∂log P/∂θ and ∂log P/∂β at
 * `slopes`. Working with log P keeps the gradient alive where P itself underflows.
 */
@inline
function forward(theta: usize, beta: usize, rowBytes: u32, slopes: usize, backward: bool): v128 {
  const end = theta + rowBytes;
  let product = ONE;
  do {
    const ability = v128.load(theta);
    const difficulty = v128.load(beta);
    const pass = f32x4.div(ONE, f32x4.add(ONE, exp(f32x4.sub(difficulty, ability))));
    const needed = atMost(difficulty, ONE);
    const gatedPass = f32x4.mul(pass, atLeast(atMost(ability, ONE), GATE_LEAK));
    const factor = multiplyAdd(needed, gatedPass, f32x4.sub(ONE, needed));
    product = f32x4.mul(product, factor);
    if (backward) {
      const inverse = f32x4.div(ONE, factor);
      const rasch = f32x4.mul(f32x4.mul(needed, gatedPass), f32x4.sub(ONE, pass));
      const studentGate = v128.and(f32x4.lt(ability, ONE), f32x4.mul(needed, pass));
      const itemGate = v128.and(f32x4.lt(difficulty, ONE), f32x4.sub(gatedPass, ONE));
      v128.store(slopes, f32x4.mul(f32x4.add(studentGate, rasch), inverse));
      v128.store(slopes, f32x4.mul(f32x4.sub(itemGate, rasch), inverse), 16);
      slopes += 32;
    }
    theta += 16;
    beta += 16;
  } while (theta < end);
  return product;
}


@inline
function chancesOfFour(products: usize): v128 {
  return productsOfFour(
    v128.load(products),
    v128.load(products, 16),
    v128.load(products, 32),
    v128.load(products, 48),
  );
}

/** Adds the responses' gradient to both tables' `gradient`, and returns their log likelihood. */
export function jointGradient(joint: Joint, responses: usize, count: u32): f64 {
  const rowBytes = joint.rowBytes;
  const thetas = joint.students.weights;
  const betas = joint.items.weights;
  const thetaGradients = joint.students.gradient;
  const betaGradients = joint.items.gradient;
  const products = joint.scratch; // v128 [CHUNK]
  const residuals = products + CHUNK * 16; // f32 [CHUNK]
  const allSlopes = residuals + CHUNK * 4; // v128 [CHUNK][width / 4][2]
  let logLikelihood: f64 = 0;

  for (let done: u32 = 0; done < count; done += CHUNK) {
    const size = min(CHUNK, count - done);
    const chunk = responses + done * RESPONSE_BYTES;
    for (let at: u32 = 0; at < size; at++) {
      const response = changetype<Response>(chunk + at * RESPONSE_BYTES);
      const theta = thetas + response.student * rowBytes;
      const beta = betas + response.item * rowBytes;
      const slopes = allSlopes + at * rowBytes * 2;
      v128.store(products + at * 16, forward(theta, beta, rowBytes, slopes, true));
      store<f32>(residuals + at * 4, response.signedWeight);
    }
    for (let at = size; at < CHUNK; at++) store<f32>(residuals + at * 4, 0);

    for (let at: u32 = 0; at < size; at += 4) {
      const chance = atLeast(chancesOfFour(products + at * 16), SMALLEST_CHANCE);
      const miss = atLeast(f32x4.sub(ONE, chance), SMALLEST_MISS);
      const signedWeight = v128.load(residuals + at * 4);
      const observed = v128.bitselect(miss, chance, i32x4.shr_s(signedWeight, 31));
      logLikelihood += sumOfLanes(f32x4.mul(f32x4.abs(signedWeight), log(observed)));
      v128.store(residuals + at * 4, f32x4.mul(signedWeight, f32x4.div(chance, observed)));
    }

    let slopes = allSlopes;
    for (let at: u32 = 0; at < size; at++) {
      const response = changetype<Response>(chunk + at * RESPONSE_BYTES);
      const residual = v128.load32_splat(residuals + at * 4);
      let theta = thetaGradients + response.student * rowBytes;
      let beta = betaGradients + response.item * rowBytes;
      const end = theta + rowBytes;
      do {
        addTo(theta, f32x4.mul(residual, v128.load(slopes)));
        addTo(beta, f32x4.mul(residual, v128.load(slopes, 16)));
        slopes += 32;
        theta += 16;
        beta += 16;
      } while (theta < end);
    }
  }
  return logLikelihood;
}

/** Writes each response's P(correct) to `chances`, f32 [count]. */
export function jointChances(joint: Joint, responses: usize, count: u32, chances: usize): void {
  const rowBytes = joint.rowBytes;
  for (let at: u32 = 0; at < count; at++) {
    const response = changetype<Response>(responses + at * RESPONSE_BYTES);
    const theta = joint.students.weights + response.student * rowBytes;
    const beta = joint.items.weights + response.item * rowBytes;
    const product = forward(theta, beta, rowBytes, 0, false);
    store<f32>(chances + at * 4, f32x4.extract_lane(productsOfFour(product, ONE, ONE, ONE), 0));
  }
}
