// The paper's training loop: shuffled batches, Adam, and clipping after each step.
import { atLeast, atMost, constant, lane0, lane1, lane2, lane3 } from "../math/lanes";
import { substream } from "../math/random";
import { adamScale, adamStep, MOMENTUM_DECAY, MOMENTUM_KEPT, SQUARE_FLOOR } from "./adam";
import { addGradient } from "./joint-gradient";
import { shuffle } from "./joint-shuffle";
import {
  CEILING,
  Joint,
  refreshItems,
  refreshStudents,
  Response,
  RESPONSE_BYTES,
  Table,
} from "./joint-tables";

const SQUARE_DECAY = 0.999;
const SQUARE_KEPT = constant(<f32>SQUARE_DECAY);
/** Behind a closed gate a true zero would let the momentum decay into slow, subnormal numbers. */
const CLEARED_GRADIENT = constant(1e-18);

/** One pass over the responses. `epoch` counts from 0. */
export function jointEpoch(
  joint: Joint,
  responses: usize,
  count: u32,
  batch: u32,
  rate: f32,
  seed: u32,
  epoch: u32,
): void {
  jointEpochInRuns(joint, responses, count, batch, rate, seed, epoch, 1, 1);
}

/**
 * The same, but each `run` of neighbouring responses stays together in the shuffle. Where they are
 * one student's, a batch touches that many times fewer students, whose steps are most of its cost.
 * Each of a student's steps then stands for `stride` of the plain epoch's: it goes that many times
 * as far, and Adam's moments decay that many times over.
 */
export function jointEpochInRuns(
  joint: Joint,
  responses: usize,
  count: u32,
  batch: u32,
  rate: f32,
  seed: u32,
  epoch: u32,
  run: u32,
  stride: f64,
): void {
  shuffle(responses, count / run, run * RESPONSE_BYTES, substream(seed, epoch), joint.scratch);
  const momentum = <f32>Math.pow(MOMENTUM_DECAY, stride);
  const square = <f32>Math.pow(SQUARE_DECAY, stride);
  const step = batchStepFor(joint.rowBytes);
  let steps = <f64>epoch * Math.ceil(<f64>count / batch);
  for (let done: u32 = 0; done < count; done += batch) {
    const first = responses + done * RESPONSE_BYTES;
    const size = min(batch, count - done);
    const stepSize = rate * adamScale(SQUARE_DECAY, ++steps);
    step(joint, first, size, f32x4(stepSize, stepSize * <f32>stride, momentum, square));
  }
}

/** `pace` is the items' step size, and the students' with their two decays. */
type BatchStep = (joint: Joint, first: usize, size: u32, pace: v128) => void;

/** A step is compiled once for each short row, as its loops are then unrolled. */
function batchStepFor(rowBytes: u32): BatchStep {
  if (rowBytes == 16) return (joint, first, size, pace) => stepBatch(joint, first, size, pace, 16);
  if (rowBytes == 32) return (joint, first, size, pace) => stepBatch(joint, first, size, pace, 32);
  if (rowBytes == 48) return (joint, first, size, pace) => stepBatch(joint, first, size, pace, 48);
  if (rowBytes == 64) return (joint, first, size, pace) => stepBatch(joint, first, size, pace, 64);
  return (joint, first, size, pace) => stepBatch(joint, first, size, pace, joint.rowBytes);
}


@inline
function stepBatch(joint: Joint, first: usize, size: u32, pace: v128, rowBytes: u32): void {
  addGradient(joint, first, size, rowBytes);
  const students = listTouched(joint.students, first + offsetof<Response>("student"), size);
  const items = listTouched(joint.items, first + offsetof<Response>("item"), size);
  stepTouched(joint, students, lane1(pace), lane2(pace), lane3(pace), false, rowBytes);
  stepTouched(joint, items, lane0(pace), MOMENTUM_KEPT, SQUARE_KEPT, true, rowBytes);
}

/** Lists each row of the batch once, without a branch, which would be a coin toss. */
function listTouched(table: Table, rows: usize, size: u32): u32 {
  const isTouched = table.isTouched;
  const touched = table.touched;
  let count: u32 = 0;
  if (table.rows <= 4 * size) {
    for (let at: u32 = 0; at < size; at++)
      store<u8>(isTouched + load<u32>(rows + at * RESPONSE_BYTES), 1);
    for (let row: u32 = 0, end = table.rows; row < end; row++) {
      store<u32>(touched + count * 4, row);
      count += <u32>load<u8>(isTouched + row);
    }
    return count;
  }
  for (let at: u32 = 0; at < size; at++) {
    const row = load<u32>(rows + at * RESPONSE_BYTES);
    store<u32>(touched + count * 4, row);
    count += 1 - <u32>load<u8>(isTouched + row);
    store<u8>(isTouched + row, 1);
  }
  return count;
}

/**
 * Lazy Adam: only the batch's rows move, so a step's cost does not grow with the table. Each weight
 * is then clipped, w ← min(max(w + step, 0), W), as in the paper's section 4.2.
 */
@inline
function stepTouched(
  joint: Joint,
  count: u32,
  rate: v128,
  momentumKept: v128,
  squareKept: v128,
  isItems: bool,
  rowBytes: u32,
): void {
  const table = isItems ? joint.items : joint.students;
  const floor = f32x4.splat(isItems ? <f32>joint.itemFloor : 0);
  // In locals, constants are not loaded anew after each store.
  const squareFloor = SQUARE_FLOOR;
  const highest = CEILING;
  const cleared = CLEARED_GRADIENT;
  const ceilings = joint.itemCeilings;
  const weights = table.weights;
  const gradients = table.gradient;
  const moments = table.moments;
  const touched = table.touched;
  const isTouched = table.isTouched;
  for (let at: u32 = 0; at < count; at++) {
    const row = load<u32>(touched + at * 4);
    store<u8>(isTouched + row, 0);
    let offset = row * rowBytes;
    for (let vector: u32 = 0; vector < rowBytes >> 4; vector++) {
      const gradient = v128.load(gradients + offset);
      const step = adamStep(
        gradient,
        moments + offset * 2,
        squareKept,
        rate,
        momentumKept,
        squareFloor,
      );
      const moved = f32x4.add(v128.load(weights + offset), step);
      const ceiling = isItems ? v128.load(ceilings + offset) : highest;
      v128.store(weights + offset, atMost(atLeast(moved, floor), ceiling));
      v128.store(gradients + offset, cleared);
      offset += 16;
    }
  }
  if (isItems) refreshItems(joint, count, rowBytes);
  else refreshStudents(joint, count, rowBytes);
}
