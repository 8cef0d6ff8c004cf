// Runs the filter over a log. A stream takes its students one after another, and can stop anywhere.
import { log } from "../math/log";
import { substream } from "../math/random";
import { Belief, FADED_MATRIX, matrixBytes, MEAN } from "./belief";
import { NEED_BYTES } from "./filter";
import {
  Answer,
  ANSWER_BYTES,
  itemOf,
  Model,
  Need,
  SKILL_BELIEF_BYTES,
  Step,
  STEP_BYTES,
} from "./layout";
import { Sums } from "./question";
import { stepBackwards, stepForwards } from "./steps";

/** Gradients flow back through at most this many answers. */
const WINDOW: u32 = 256;


@unmanaged
export class Stream {
  student: usize; // Belief, and the skills' after it
  /** The next student: u32 [first, end], as positions among the answers. */
  queue: usize;
  at: u32;
  end: u32;
  /** The answers that it has yet to take in this pass. */
  left: u32;
}

const STREAM_BYTES = 20;

/** What one thread works on. */
@unmanaged
export class Shard {
  answers: usize; // Answer [answers]
  streams: usize; // Stream [streamCount]
  streamCount: u32;
  tape: usize; // WINDOW steps
  by: usize; // as a student
  sums: usize; // Sums
  predictions: usize; // f32 [answers], written when it does not learn
  loss: f32;
  weight: f32;
  /** Keeps the optimiser from dropping `fetchItems`. */
  fetched: u32;
}

export function beliefBytes(factors: u32): usize {
  return MEAN + 4 * factors + matrixBytes(4 * factors);
}

export function skillBeliefBytes(): usize {
  return SKILL_BELIEF_BYTES;
}

export function stepBytes(factors: u32, mostSkills: usize): usize {
  return STEP_BYTES + FADED_MATRIX + matrixBytes(4 * factors) + mostSkills * NEED_BYTES;
}

export function tapeBytes(factors: u32, mostSkills: usize): usize {
  return <usize>WINDOW * stepBytes(factors, mostSkills);
}

/**
 * Moves each stream by its share of the `steps` that are left in the pass, and adds up the loss
 * and, with `learn`, its gradients.
 */
export function traceShard(model: Model, shard: Shard, steps: u32, learn: bool): void {
  shard.loss = 0;
  shard.weight = 0;
  for (let index: u32 = 0; index < shard.streamCount; index++) {
    const stream = changetype<Stream>(shard.streams + index * STREAM_BYTES);
    let quota = (stream.left + (substream(steps, index) % steps)) / steps;
    stream.left -= quota;
    while (quota > 0) {
      if (stream.at == stream.end) beginStudent(model, stream);
      const count = min(min(quota, stream.end - stream.at), WINDOW);
      fetchItems(model, shard, stream.at, count);
      const last = forwards(model, shard, stream, count);
      if (learn) backwards(model, shard, last);
      else notePredictions(shard, last, stream.at);
      quota -= count;
    }
  }
}

function beginStudent(model: Model, stream: Stream): void {
  stream.at = load<u32>(stream.queue);
  stream.end = load<u32>(stream.queue, 4);
  stream.queue += 8;
  const student = changetype<Belief>(stream.student);
  const owner = student.owner + 1;
  memory.fill(stream.student, 0, beliefBytes((<u32>model.bytes) >> 2));
  student.owner = owner;
}

/** Reads the items' rows and sums ahead, so that the waits for them overlap. */
function fetchItems(model: Model, shard: Shard, first: usize, count: usize): void {
  const offset = changetype<Sums>(shard.sums).offset;
  let fetched: u32 = 0;
  for (let at = first; at < first + count; at++) {
    const row = itemOf(model, changetype<Answer>(shard.answers + at * ANSWER_BYTES), model.bytes);
    fetched |= load<u32>(row, 16) | load<u32>(row, 44);
    fetched |= load<u32>(row + offset) | load<u32>(row + offset, 44);
  }
  shard.fetched = fetched;
}

function forwards(model: Model, shard: Shard, stream: Stream, count: u32): usize {
  const student = changetype<Belief>(stream.student);
  let step = changetype<Step>(shard.tape);
  let previous: usize = 0;
  for (const end = stream.at + count; stream.at < end; stream.at++) {
    const answer = changetype<Answer>(shard.answers + <usize>stream.at * ANSWER_BYTES);
    stepForwards(model, student, answer, step, true);
    const logs = log(f32x4(step.prediction, 1 - step.prediction, 1, 1));
    const right = step.credit * f32x4.extract_lane(logs, 0);
    shard.loss -= answer.weight * (right + (1 - step.credit) * f32x4.extract_lane(logs, 1));
    shard.weight += answer.weight;
    step.previous = previous;
    previous = changetype<usize>(step);
    step = changetype<Step>(step.end);
  }
  return previous;
}

function notePredictions(shard: Shard, last: usize, end: usize): void {
  for (let step = last; step; step = changetype<Step>(step).previous) {
    store<f32>(shard.predictions + 4 * --end, changetype<Step>(step).prediction);
  }
}

function backwards(model: Model, shard: Shard, last: usize): void {
  const by = shard.by;
  const sums = changetype<Sums>(shard.sums);
  for (let step = last; step; step = changetype<Step>(step).previous) {
    stepBackwards(model, changetype<Step>(step), by, sums);
  }
  memory.fill(by, 0, beliefBytes((<u32>model.bytes) >> 2));
  for (let at = last; at; at = changetype<Step>(at).previous) {
    const step = changetype<Step>(at);
    for (let need = step.needs; need < step.end; need += NEED_BYTES) {
      const belief = by + changetype<Need>(need).belief;
      for (let cell = MEAN; cell < SKILL_BELIEF_BYTES; cell += 16) {
        v128.store(belief + cell, f32x4.splat(0));
      }
    }
  }
}
