// The students' half of EM on one skill (Bock and Aitkin, 1981): how many are expected at each level
// of a grid, among those who passed an item and those who failed it. The answers to a block of five
// items are one byte, so a student costs a row of a table for each block, not for each answer.
import { exp } from "../math/exp";
import { addTo, atLeast, largestLane, multiplyAdd, ONE, sumsOfFour } from "../math/lanes";
import { log } from "../math/log";
import { answersFrom, HELD_OUT, maskOf, Part, RIGHT, samplingWeightOf, studentAt } from "./records";

const BLOCK_ITEMS: u32 = 5;
/** An item is a digit in base 3: not answered, wrong or right. */
const BLOCK_PATTERNS: u32 = 243;
/** A student's window of nodes is a multiple of this long, */
const WINDOW_BYTES: u32 = 32;
/** and the log posterior at its ends is at least this far below its highest. */
const WINDOW_DEPTH: f32 = 7;


@unmanaged
export class PatternTest {
  items: u32;
  /** Nodes are four to a vector, and the vectors a multiple of two. */
  vectors: u32;
  patterns: usize; // u8 [students][blocks]
  weights: usize; // f32 [students]
  /** u32 [students][first, end]: the bytes of a row where their posterior last lay, or zeros. */
  windows: usize;
  /** v128 [vectors]: each node, in the population's spreads from its mean. */
  nodes: usize;
  chances: usize; // v128 [items][vectors]
  counts: usize; // v128 [items][wrong, right][vectors]
  /** v128 [blocks][patterns][vectors]: log likelihoods. The first block's include the prior. */
  logs: usize;
  /** The same shape: the posteriors of the students who gave each pattern, summed. */
  posteriorSums: usize;
  shares: usize; // v128 [vectors]
  /** f32 [4]: the students' sums of weight times 1, E z, E z² and (E z)². */
  sums: usize;
}

export function windowNodes(): u32 {
  return WINDOW_BYTES / 4;
}

export function patternTableBytes(items: u32, vectors: u32): u32 {
  return blocksOf(items) * BLOCK_PATTERNS * vectors * 16;
}


@inline
export function blocksOf(items: u32): u32 {
  return (items + BLOCK_ITEMS - 1) / BLOCK_ITEMS;
}

/** The bytes between the rows of patterns that differ by one in this item's digit. */
function digitBytes(item: u32, rowBytes: u32): u32 {
  return 3 ** (item % BLOCK_ITEMS) * rowBytes;
}

/** Writes a part's `patterns` and `weights`. `room` is u32 [4 · items + all students], and zeros. */
export function packPatterns(
  part: Part,
  students: u32,
  items: u32,
  patterns: usize,
  weights: usize,
  room: usize,
): void {
  // For each kind of answer: its block · 256 + what it adds to that block's pattern.
  for (let answer: u32 = 0; answer < 4 * items; answer++) {
    const digit = answer & HELD_OUT ? 0 : digitBytes(answer / 4, 1 + (answer & RIGHT));
    store<u32>(room + answer * 4, ((answer / 4 / BLOCK_ITEMS) << 8) + digit);
  }
  // The records are read in their own order, which is several times quicker than in the part's.
  const owners = room + items * 16;
  for (let place: u32 = 0; place < part.count; place++) {
    store<f32>(weights + place * 4, samplingWeightOf(part, place));
    store<u32>(owners + studentAt(part, place) * 4, patterns + place * blocksOf(items));
  }
  const mask = maskOf(part);
  for (let student: u32 = 0; student < students; student++) {
    const own = load<u32>(owners + student * 4);
    const end = answersFrom(part, student + 1);
    for (let at = own ? answersFrom(part, student) : end; at < end; at += 4) {
      const entry = load<u32>(room + (load<u32>(at) & mask) * 4);
      store<u8>(own + (entry >> 8), load<u8>(own + (entry >> 8)) + entry);
    }
  }
}

/** Works out every pattern's log likelihood from `chances`, and clears the counts and sums. */
export function fillPatterns(test: PatternTest): void {
  const rowBytes = test.vectors * 16;
  for (let offset: u32 = 0; offset < rowBytes; offset += 16) {
    const node = v128.load(test.nodes + offset);
    v128.store(test.logs + offset, f32x4.mul(f32x4.mul(node, node), f32x4.splat(-0.5)));
  }
  for (let item: u32 = 0; item < test.items; item++) {
    const block = test.logs + (item / BLOCK_ITEMS) * BLOCK_PATTERNS * rowBytes;
    const digit = digitBytes(item, rowBytes);
    for (let offset: u32 = 0; offset < rowBytes; offset += 16) {
      const chance = v128.load(test.chances + item * rowBytes + offset);
      const wrong = log(f32x4.sub(ONE, chance));
      const right = log(chance);
      for (let at = block + offset; at < block + digit; at += rowBytes) {
        v128.store(at + digit, f32x4.add(v128.load(at), wrong));
        v128.store(at + 2 * digit, f32x4.add(v128.load(at), right));
      }
    }
  }
  memory.fill(test.counts, 0, 2 * test.items * rowBytes);
  memory.fill(test.sums, 0, 16);
}

/** Adds students [first, end) to the counts and sums. */
export function countPatterns(test: PatternTest, first: u32, end: u32): void {
  const blocks = blocksOf(test.items);
  const rowBytes = test.vectors * 16;
  const shares = test.shares;
  const nodes = test.nodes;
  let sums = f32x4.splat(0);
  for (let student = first; student < end; student++) {
    const patterns = test.patterns + student * blocks;
    const window = test.windows + student * 8;
    let from = load<u32>(window);
    let to = load<u32>(window, 4);
    let highest = sumLogs(test, patterns, blocks, from, to);
    const floor = f32x4.extract_lane(highest, 0) - WINDOW_DEPTH;
    if (
      to == 0 ||
      (load<f32>(shares + from) > floor && from > 0) ||
      (load<f32>(shares + to - 4) > floor && to < rowBytes)
    ) {
      highest = sumLogs(test, patterns, blocks, 0, rowBytes);
      placeWindow(window, shares, rowBytes, f32x4.extract_lane(highest, 0) - WINDOW_DEPTH);
      from = load<u32>(window);
      to = load<u32>(window, 4);
    }
    let total = f32x4.splat(0);
    let levels = total;
    let squares = total;
    for (let offset = from; offset < to; offset += 16) {
      const share = exp(f32x4.sub(v128.load(shares + offset), highest));
      const node = v128.load(nodes + offset);
      v128.store(shares + offset, share);
      total = f32x4.add(total, share);
      levels = multiplyAdd(share, node, levels);
      squares = multiplyAdd(f32x4.mul(share, node), node, squares);
    }
    const own = sumsOfFour(total, levels, squares, levels);
    const scale = f32x4.div(ONE, f32x4.shuffle(own, own, 0, 0, 0, 0));
    const means = f32x4.mul(own, scale);
    const weight = v128.load32_splat(test.weights + student * 4);
    sums = multiplyAdd(f32x4.mul(weight, means), f32x4.shuffle(ONE, means, 0, 1, 2, 7), sums);
    addPosterior(test, patterns, blocks, from, to, f32x4.mul(weight, scale));
  }
  addTo(test.sums, sums);
  countItems(test);
}

/** Centres a window on the nodes whose log posterior is above `floor`, with one more on each side. */
function placeWindow(window: usize, logs: usize, rowBytes: u32, floor: f32): void {
  let first = 0;
  let last = <i32>rowBytes - 4;
  while (first < last && load<f32>(logs + first) <= floor) first += 4;
  while (first < last && load<f32>(logs + last) <= floor) last -= 4;
  const length = min<i32>(rowBytes, (last - first + 8 + WINDOW_BYTES) & -WINDOW_BYTES);
  const from = max(0, min<i32>(rowBytes - length, ((first + last + 4 - length) >> 1) & ~3));
  store<u32>(window, from);
  store<u32>(window, from + length, 4);
}

/** Writes a student's log posterior to `shares`, and returns its highest value in every lane. */
@inline
function sumLogs(test: PatternTest, patterns: usize, blocks: u32, from: u32, to: u32): v128 {
  const rowBytes = test.vectors * 16;
  let highest = f32x4.splat(-f32.MAX_VALUE);
  for (let offset = from; offset < to; offset += WINDOW_BYTES) {
    let table = test.logs + offset;
    let a = f32x4.splat(0);
    let b = a;
    for (let at = patterns; at < patterns + blocks; at++, table += BLOCK_PATTERNS * rowBytes) {
      const row = table + load<u8>(at) * rowBytes;
      a = f32x4.add(a, v128.load(row));
      b = f32x4.add(b, v128.load(row, 16));
    }
    v128.store(test.shares + offset, a);
    v128.store(test.shares + offset, b, 16);
    highest = atLeast(highest, atLeast(a, b));
  }
  return largestLane(highest);
}

/** Adds `scale` · `shares` to the sum for each of a student's patterns. */
@inline
function addPosterior(
  test: PatternTest,
  patterns: usize,
  blocks: u32,
  from: u32,
  to: u32,
  scale: v128,
): void {
  const rowBytes = test.vectors * 16;
  for (let offset = from; offset < to; offset += WINDOW_BYTES) {
    const a = f32x4.mul(scale, v128.load(test.shares + offset));
    const b = f32x4.mul(scale, v128.load(test.shares + offset, 16));
    let table = test.posteriorSums + offset;
    for (let at = patterns; at < patterns + blocks; at++, table += BLOCK_PATTERNS * rowBytes) {
      const row = table + load<u8>(at) * rowBytes;
      v128.store(row, f32x4.add(v128.load(row), a));
      v128.store(row, f32x4.add(v128.load(row, 16), b), 16);
    }
  }
}

/** Empties the posteriorSums into the items' counts, by summing out a block's digits from the highest. */
function countItems(test: PatternTest): void {
  const rowBytes = test.vectors * 16;
  for (let item = test.items; item-- > 0;) {
    const block = test.posteriorSums + (item / BLOCK_ITEMS) * BLOCK_PATTERNS * rowBytes;
    const digit = digitBytes(item, rowBytes);
    for (let offset: u32 = 0; offset < rowBytes; offset += 16) {
      let wrong = f32x4.splat(0);
      let right = wrong;
      for (let at = block + offset; at < block + digit; at += rowBytes) {
        wrong = f32x4.add(wrong, v128.load(at + digit));
        right = f32x4.add(right, v128.load(at + 2 * digit));
        addTo(at, f32x4.add(v128.load(at + digit), v128.load(at + 2 * digit)));
      }
      addTo(test.counts + 2 * item * rowBytes + offset, wrong);
      addTo(test.counts + (2 * item + 1) * rowBytes + offset, right);
    }
  }
  memory.fill(test.posteriorSums, 0, patternTableBytes(test.items, test.vectors));
}
