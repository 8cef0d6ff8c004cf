// One step of Adam (Kingma and Ba, 2015) on the rows that a batch touched, with priors and clipping.
//
// The filter reads each value shaken by its own uncertainty, as in Vadam (Khan et al., 2018), which
// takes a value's Fisher information from Adam's squared gradients. An item with few answers then
// cannot learn them by heart, however long training runs.
import { exp } from "../math/exp";
import { addTo, atLeast, atMost, constant, multiplyAdd } from "../math/lanes";
import { noise, substream } from "../math/random";
import { adamStep } from "../mltm/adam";
import { HEAD, Model, SHARED_RATES } from "./layout";
import { Sums, touch } from "./question";

const MOMENTUM_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.99;
const SQUARE_KEPT = constant(SQUARE_DECAY);
/** No value goes further than this from its prior's centre. */
const ABOVE = constant(6);
const BELOW = constant(-6);

/** What rows of one kind share. For each four of their values, [centre, precision, rate] follow. */
@unmanaged
export class Group {
  /** How many of its standard deviations a value is shaken by. */
  shaking: f32;
  /** The rate is times √(1 + haste · the batch's share of the row's answers). */
  haste: f32;
}

/** The head of a row. */
@unmanaged
export class Row {
  group: usize;
  /** 1 / the answers that use it. */
  share: f32;
  /** Up to the end of the values that they use. */
  bytes: usize;
}

/** The head of a row's moments: sums over its steps, which decay as the moments do. */
@unmanaged
export class Progress {
  meanSteps: f32;
  squareSteps: f32;
  shares: f32;
}

/** Adds one shard's sums to another's, and empties them. */
export function mergeSums(into: Sums, from: Sums): void {
  for (let entry = from.rows; entry < from.end; entry += 4) {
    const row = load<usize>(entry);
    const bytes = changetype<Row>(row).bytes;
    const source = row + from.offset;
    const target = touch(into, row, load<u32>(source));
    store<u32>(source, 0);
    for (let at = HEAD; at < bytes; at += 16) {
      addTo(target + at, v128.load(source + at));
      v128.store(source + at, f32x4.splat(0));
    }
  }
  from.end = from.rows;
}

/**
 * Steps against the sums, and empties them. A row bears the share of its prior that the batch has
 * of its answers. For the value at address a, the unshaken value lies at `means` + a, and the
 * moments at `moments` + 2a.
 */
export function stepRows(
  model: Model,
  sums: Sums,
  means: usize,
  moments: usize,
  rate: f32,
  seed: u32,
): void {
  fetchRows(sums, means, moments);
  let keys = i32x4.add(i32x4.splat(substream(seed, 0)), i32x4(0, 1, 2, 3));
  for (let entry = sums.rows; entry < sums.end; entry += 4) {
    const values = load<usize>(entry);
    const row = changetype<Row>(values);
    const group = changetype<Group>(row.group);
    const progress = changetype<Progress>(moments + 2 * values);
    const gradients = values + sums.offset;
    const share = <f32>load<u32>(gradients) * row.share;
    store<u32>(gradients, 0);
    progress.meanSteps = progress.meanSteps * MOMENTUM_DECAY + 1;
    progress.squareSteps = progress.squareSteps * SQUARE_DECAY + 1;
    progress.shares = progress.shares * SQUARE_DECAY + share;
    const hurry: f32 = 1 + group.haste * share;
    const scale = f32x4.splat((rate * sqrt(progress.squareSteps * hurry)) / progress.meanSteps);
    const toInformation = f32x4.splat(1 / progress.shares);
    const bytes = row.bytes;
    const shaking = group.shaking;
    for (let at = HEAD, prior = row.group + HEAD; at < bytes; at += 16, prior += 48) {
      const centre = v128.load(prior);
      const precision = v128.load(prior, 16);
      const own = moments + 2 * (values + at);
      const away = f32x4.sub(v128.load(means + values + at), centre);
      const gradient = multiplyAdd(
        away,
        f32x4.mul(precision, f32x4.splat(share)),
        v128.load(gradients + at),
      );
      const step = adamStep(gradient, own, SQUARE_KEPT, f32x4.mul(v128.load(prior, 32), scale));
      let value = f32x4.add(centre, atMost(atLeast(f32x4.sub(away, step), BELOW), ABOVE));
      v128.store(means + values + at, value);
      if (shaking > 0) {
        keys = i32x4.add(keys, i32x4.splat(4));
        const sureness = f32x4.sqrt(multiplyAdd(v128.load(own, 16), toInformation, precision));
        value = multiplyAdd(noise(keys), f32x4.div(f32x4.splat(shaking), sureness), value);
      }
      v128.store(values + at, value);
      v128.store(gradients + at, f32x4.splat(0));
    }
  }
  sums.end = sums.rows;
  refreshMotion(model);
}

/** Reads the rows' means and moments ahead, so that the waits for them overlap. */
function fetchRows(sums: Sums, means: usize, moments: usize): void {
  let fetched: u32 = 0;
  for (let entry = sums.rows, end = sums.end; entry < end; entry += 4) {
    const row = load<usize>(entry);
    const bytes = changetype<Row>(row).bytes;
    const own = moments + 2 * row;
    fetched |= load<u32>(means + row, HEAD) | load<u32>(means + row + bytes - 4);
    fetched |= load<u32>(own) | load<u32>(own + bytes) | load<u32>(own + 2 * bytes - 4);
  }
  // The list has one entry to spare, and a store keeps the optimiser from dropping the reads.
  store<u32>(sums.end, fetched);
}

/** Brings the motion up to date with its logarithms. */
export function refreshMotion(model: Model): void {
  for (let at: usize = 0; at < SHARED_RATES + 4 * model.bytes; at += 16) {
    v128.store(model.motion + at, exp(v128.load(model.logMotion + at, HEAD)));
  }
}
