// The joint model's chances and gradients for many responses. A right answer's log likelihood is
// log P itself, so only wrong answers need a forward pass before their backward one.
import { addTo, atLeast, constant, ONE, productsOfFour, sumOfLanes } from "../math/lanes";
import { log } from "../math/log";
import { backward, forward, throughGates } from "./joint-response";
import { Joint, Response, RESPONSE_BYTES } from "./joint-tables";

/** Responses go through each stage this many at a time, so that their long chains overlap. */
const CHUNK: u32 = 32;
// The scratch space, which must stay within the 1,024 bytes that callers of the bare core give it.
const PRODUCTS: u32 = 0; // v128 [CHUNK]
const RESIDUALS: u32 = CHUNK * 16; // f32 [CHUNK]
const PLACES: u32 = CHUNK * 20; // u8 [CHUNK + 1], of the responses that go forward
const ODDS: u32 = CHUNK * 22; // f32 [CHUNK]

const SMALLEST_CHANCE = constant(1e-30);
const SMALLEST_MISS = constant(1e-7);
/** In the loss, no chance counts as less than this, as in lib/models/metrics.ts. */
const WORST_CHANCE = constant(1e-6);

export function jointScratchBytes(): u32 {
  return ODDS + CHUNK * 4;
}

/** Leaves the partial products of the `count` responses whose places in `chunk` are listed. */
@inline
function forwardChunk(joint: Joint, chunk: usize, count: u32, rowBytes: u32): void {
  const students = joint.students.powers;
  const items = joint.items.powers;
  const isGated = joint.isGated;
  const scratch = joint.scratch;
  const one = ONE;
  for (let at: u32 = 0; at < count; at++) {
    const response = changetype<Response>(
      chunk + <u32>load<u8>(scratch + at, PLACES) * RESPONSE_BYTES,
    );
    const student = response.student;
    const product = load<u8>(isGated + student)
      ? throughGates(joint, response, false, 0)
      : forward(students + student * rowBytes, items + response.item * rowBytes * 2, rowBytes, one);
    v128.store(scratch + at * 16, product, PRODUCTS);
  }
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

/** By log P, the log likelihood's slope is 1 for a right answer and −P / (1 − P) for a wrong one. */
@inline
function findResiduals(joint: Joint, chunk: usize, size: u32, rowBytes: u32): void {
  const scratch = joint.scratch;
  let wrong: u32 = 0;
  for (let at: u32 = 0; at < size; at++) {
    const bits = load<u32>(chunk + at * RESPONSE_BYTES, offsetof<Response>("signedWeight"));
    store<u32>(scratch + at * 4, bits, RESIDUALS);
    store<u8>(scratch + wrong, at, PLACES);
    wrong += bits >> 31;
  }
  forwardChunk(joint, chunk, wrong, rowBytes);
  for (let at: u32 = 0; at < wrong; at += 4) {
    const chance = atLeast(chancesOfFour(scratch + at * 16), SMALLEST_CHANCE);
    const miss = atLeast(f32x4.sub(ONE, chance), SMALLEST_MISS);
    v128.store(scratch + at * 4, f32x4.div(chance, miss), ODDS);
  }
  for (let at: u32 = 0; at < wrong; at++) {
    const residual = scratch + <u32>load<u8>(scratch + at, PLACES) * 4 + RESIDUALS;
    store<f32>(residual, load<f32>(residual) * load<f32>(scratch + at * 4, ODDS));
  }
}


@inline
function backwardChunk(joint: Joint, chunk: usize, size: u32, rowBytes: u32): void {
  const students = joint.students.powers;
  const items = joint.items.powers;
  const thetaGradients = joint.students.gradient;
  const betaGradients = joint.items.gradient;
  const isGated = joint.isGated;
  const one = ONE;
  let residuals = joint.scratch + RESIDUALS;
  for (
    const last = chunk + size * RESPONSE_BYTES;
    chunk < last;
    chunk += RESPONSE_BYTES, residuals += 4
  ) {
    const response = changetype<Response>(chunk);
    const who = response.student;
    if (load<u8>(isGated + who)) {
      throughGates(joint, response, true, load<f32>(residuals));
      continue;
    }
    const residual = v128.load32_splat(residuals);
    const row = response.item * rowBytes;
    let student = students + who * rowBytes;
    let theta = thetaGradients + who * rowBytes;
    let item = items + row * 2;
    let beta = betaGradients + row;
    for (let vector: u32 = 0; vector < rowBytes >> 4; vector++) {
      addTo(theta, backward(v128.load(student), item, beta, residual, one));
      student += 16;
      theta += 16;
      item += 32;
      beta += 16;
    }
  }
}

/** Adds the gradient of the responses' log likelihood to both tables' `gradient`. */
export function jointGradient(joint: Joint, responses: usize, count: u32): void {
  addGradient(joint, responses, count, joint.rowBytes);
}


@inline
export function addGradient(joint: Joint, responses: usize, count: u32, rowBytes: u32): void {
  for (let done: u32 = 0; done < count; done += CHUNK) {
    const size = min(CHUNK, count - done);
    findResiduals(joint, responses + done * RESPONSE_BYTES, size, rowBytes);
    backwardChunk(joint, responses + done * RESPONSE_BYTES, size, rowBytes);
  }
}

/** Lists every place, for a pass in which all responses go forward. */
function listAll(joint: Joint): void {
  for (let at: u32 = 0; at < CHUNK; at++) store<u8>(joint.scratch + at, at, PLACES);
}

/** The responses' weighted mean of −log(the chance given to what happened), or 0 with no weight. */
export function jointLoss(joint: Joint, responses: usize, count: u32): f64 {
  const scratch = joint.scratch;
  let loss: f64 = 0;
  let totalWeight: f64 = 0;
  listAll(joint);
  for (let done: u32 = 0; done < count; done += CHUNK) {
    const size = min(CHUNK, count - done);
    const chunk = responses + done * RESPONSE_BYTES;
    forwardChunk(joint, chunk, size, joint.rowBytes);
    for (let at: u32 = 0; at < CHUNK; at++) {
      const response = changetype<Response>(chunk + at * RESPONSE_BYTES);
      store<f32>(scratch + at * 4, at < size ? response.signedWeight : 0, RESIDUALS);
    }
    for (let at: u32 = 0; at < size; at += 4) {
      const signedWeight = v128.load(scratch + at * 4, RESIDUALS);
      const chance = chancesOfFour(scratch + at * 16);
      const given = v128.bitselect(f32x4.sub(ONE, chance), chance, i32x4.shr_s(signedWeight, 31));
      const weight = f32x4.abs(signedWeight);
      loss -= sumOfLanes(f32x4.mul(weight, log(atLeast(given, WORST_CHANCE))));
      totalWeight += sumOfLanes(weight);
    }
  }
  return totalWeight > 0 ? loss / totalWeight : 0;
}

/** Writes each response's P(correct) to `chances`, f32 [count + 3]. */
export function jointChances(joint: Joint, responses: usize, count: u32, chances: usize): void {
  listAll(joint);
  for (let done: u32 = 0; done < count; done += CHUNK) {
    const size = min(CHUNK, count - done);
    forwardChunk(joint, responses + done * RESPONSE_BYTES, size, joint.rowBytes);
    for (let at: u32 = 0; at < size; at += 4) {
      v128.store(chances + (done + at) * 4, chancesOfFour(joint.scratch + at * 16));
    }
  }
}
