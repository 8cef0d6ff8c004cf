// The students' half of EM on one skill (Bock and Aitkin, 1981): how many are expected at each level
// of a grid, among those who passed an item and those who failed it. The answers to a block of five
// items are one byte, so a student costs a row of a table for each block, not for each answer.
import { exp } from "../math/exp";
import { addTo, atLeast, largestLane, multiplyAdd, ONE, sumOfLanes } from "../math/lanes";
import { log } from "../math/log";

const BLOCK_ITEMS: u32 = 5;
/** An item is a digit in base 3: not answered, wrong or right. */
const BLOCK_PATTERNS: u32 = 243;


@unmanaged
export class PatternTest {
  items: u32;
  /** Nodes are four to a vector, and the vectors a multiple of four. */
  vectors: u32;
  patterns: usize; // u8 [students][blocks]
  weights: usize; // f32 [students]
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

export function blockItems(): u32 {
  return BLOCK_ITEMS;
}

export function patternTableBytes(items: u32, vectors: u32): u32 {
  return blocksOf(items) * BLOCK_PATTERNS * vectors * 16;
}


@inline
function blocksOf(items: u32): u32 {
  return (items + BLOCK_ITEMS - 1) / BLOCK_ITEMS;
}

/** The bytes between the rows of patterns that differ by one in this item's digit. */
function digitBytes(item: u32, rowBytes: u32): u32 {
  return 3 ** (item % BLOCK_ITEMS) * rowBytes;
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
  let sums = f32x4.splat(0);
  for (let student = first; student < end; student++) {
    const patterns = test.patterns + student * blocks;
    const weight = load<f32>(test.weights + student * 4);
    const highest = sumLogs(test, patterns, blocks);
    let total = f32x4.splat(0);
    let levels = total;
    let squares = total;
    for (let offset: u32 = 0; offset < test.vectors * 16; offset += 16) {
      const share = exp(f32x4.sub(v128.load(test.shares + offset), highest));
      const node = v128.load(test.nodes + offset);
      v128.store(test.shares + offset, share);
      total = f32x4.add(total, share);
      levels = multiplyAdd(share, node, levels);
      squares = multiplyAdd(f32x4.mul(share, node), node, squares);
    }
    const scale: f32 = 1 / sumOfLanes(total);
    const mean = scale * sumOfLanes(levels);
    const own = f32x4(1, mean, scale * sumOfLanes(squares), mean * mean);
    sums = multiplyAdd(f32x4.splat(weight), own, sums);
    addPosterior(test, patterns, blocks, f32x4.splat(weight * scale));
  }
  addTo(test.sums, sums);
  countItems(test);
}

/** Writes a student's log posterior to `shares`, and returns its highest value in every lane. */
@inline
function sumLogs(test: PatternTest, patterns: usize, blocks: u32): v128 {
  const rowBytes = test.vectors * 16;
  let highest = f32x4.splat(-f32.MAX_VALUE);
  for (let offset: u32 = 0; offset < rowBytes; offset += 64) {
    let table = test.logs + offset;
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let at = patterns; at < patterns + blocks; at++, table += BLOCK_PATTERNS * rowBytes) {
      const row = table + load<u8>(at) * rowBytes;
      a = f32x4.add(a, v128.load(row));
      b = f32x4.add(b, v128.load(row, 16));
      c = f32x4.add(c, v128.load(row, 32));
      d = f32x4.add(d, v128.load(row, 48));
    }
    const shares = test.shares + offset;
    v128.store(shares, a);
    v128.store(shares, b, 16);
    v128.store(shares, c, 32);
    v128.store(shares, d, 48);
    highest = atLeast(highest, atLeast(atLeast(a, b), atLeast(c, d)));
  }
  return largestLane(highest);
}

/** Adds `scale` · `shares` to the sum for each of a student's patterns. */
@inline
function addPosterior(test: PatternTest, patterns: usize, blocks: u32, scale: v128): void {
  const rowBytes = test.vectors * 16;
  for (let offset: u32 = 0; offset < rowBytes; offset += 64) {
    const shares = test.shares + offset;
    const a = f32x4.mul(scale, v128.load(shares));
    const b = f32x4.mul(scale, v128.load(shares, 16));
    const c = f32x4.mul(scale, v128.load(shares, 32));
    const d = f32x4.mul(scale, v128.load(shares, 48));
    let table = test.posteriorSums + offset;
    for (let at = patterns; at < patterns + blocks; at++, table += BLOCK_PATTERNS * rowBytes) {
      const row = table + load<u8>(at) * rowBytes;
      addTo(row, a);
      addTo(row + 16, b);
      addTo(row + 32, c);
      addTo(row + 48, d);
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
