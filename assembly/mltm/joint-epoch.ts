// The paper's training loop: shuffled batches, Adam, and clipping after each step.
import { atLeast, atMost, constant, multiplyAdd } from "../math/lanes";
import { below, substream } from "../math/random";
import { adamDirection, biasCorrection } from "./adam";
import { Joint, jointGradient, Response, RESPONSE_BYTES, Table } from "./joint-gradient";

const SQUARE_DECAY = 0.999;
const SQUARE_RATE = constant(<f32>(1 - SQUARE_DECAY));
/** Behind a closed gate a true zero would let the momentum decay into slow, subnormal numbers. */
const CLEARED_GRADIENT = constant(1e-18);

/** One pass over the responses. `epoch` counts from 0. Returns the log likelihood on the way. */
export function jointEpoch(
  joint: Joint,
  responses: usize,
  count: u32,
  batch: u32,
  rate: f32,
  seed: u32,
  epoch: u32,
): f64 {
  shuffle(responses, count, substream(seed, epoch));
  let steps = <f64>epoch * Math.ceil(<f64>count / batch);
  let logLikelihood: f64 = 0;
  for (let done: u32 = 0; done < count; done += batch) {
    const first = responses + done * RESPONSE_BYTES;
    const size = min(batch, count - done);
    logLikelihood += jointGradient(joint, first, size);
    const stepSize = rate * biasCorrection(SQUARE_DECAY, ++steps);
    const students = listTouched(joint.students, first + offsetof<Response>("student"), size);
    const items = listTouched(joint.items, first + offsetof<Response>("item"), size);
    stepTouched(joint.students, students, joint.rowBytes, stepSize);
    stepTouched(joint.items, items, joint.rowBytes, stepSize);
  }
  return logLikelihood;
}

function shuffle(responses: usize, count: u32, key: u32): void {
  for (let left = count; left > 1; left--) {
    const last = responses + (left - 1) * RESPONSE_BYTES;
    const other = responses + below(key + left, left) * RESPONSE_BYTES;
    const ids = load<u64>(last);
    const signedWeight = load<u32>(last, 8);
    store<u64>(last, load<u64>(other));
    store<u32>(last, load<u32>(other, 8), 8);
    store<u64>(other, ids);
    store<u32>(other, signedWeight, 8);
  }
}

/** Lists each row of the batch once, without a branch, which would be a coin toss. */
function listTouched(table: Table, rows: usize, size: u32): u32 {
  const isTouched = table.isTouched;
  const touched = table.touched;
  let count: u32 = 0;
  for (let at: u32 = 0; at < size; at++) {
    const row = load<u32>(rows + at * RESPONSE_BYTES);
    store<u32>(touched + count * 4, row);
    count += 1 - <u32>load<u8>(isTouched + row);
    store<u8>(isTouched + row, 1);
  }
  return count;
}

/** Lazy Adam: only the batch's rows move, so a step's cost does not grow with the table. */
function stepTouched(table: Table, count: u32, rowBytes: u32, stepSize: f32): void {
  const rate = f32x4.splat(stepSize);
  const floor = f32x4.splat(<f32>table.floor);
  const weights = table.weights;
  const gradients = table.gradient;
  const moments = table.moments;
  for (let at: u32 = 0; at < count; at++) {
    const row = load<u32>(table.touched + at * 4);
    store<u8>(table.isTouched + row, 0);
    let ceiling = table.ceilings + row * table.ceilingStride;
    let offset = row * rowBytes;
    const end = offset + rowBytes;
    do {
      const gradient = v128.load(gradients + offset);
      const direction = adamDirection(gradient, moments + offset * 2, SQUARE_RATE);
      const moved = multiplyAdd(direction, rate, v128.load(weights + offset));
      v128.store(weights + offset, atMost(atLeast(moved, floor), v128.load(ceiling)));
      v128.store(gradients + offset, CLEARED_GRADIENT);
      offset += 16;
      ceiling += 16;
    } while (offset < end);
  }
}
