// A test's answers, which a fit stores once, and the passes over them that set it up.
import { addTo } from "../math/lanes";
import { hash } from "../math/random";

/** An answer is a u32: item · 4 + these. So a table with four entries an item needs no branches. */
export const RIGHT: u32 = 1;
export const HELD_OUT: u32 = 2;

/** Some of the students whose answers are stored. */
@unmanaged
export class Part {
  firstAnswer: usize; // u32 [all students + 1]
  answers: usize; // u32 [answers]
  weights: usize; // f32 [answers], or 0
  samplingWeights: usize; // f32 [all students], or 0
  students: usize; // u32 [count]
  count: u32;
  /** HELD_OUT where the part leaves those answers out, and 0 where it takes them like any other. */
  leavesOut: u32;
}

/** The address of a student's first answer. */
@inline
export function answersFrom(part: Part, student: u32): usize {
  return part.answers + load<u32>(part.firstAnswer + student * 4) * 4;
}

// These take a student's place in the part, and give the addresses of their answers.

@inline
export function firstOf(part: Part, place: u32): usize {
  return answersFrom(part, studentAt(part, place));
}


@inline
export function endOf(part: Part, place: u32): usize {
  return answersFrom(part, studentAt(part, place) + 1);
}


@inline
export function studentAt(part: Part, place: u32): u32 {
  return load<u32>(part.students + place * 4);
}


@inline
export function samplingWeightOf(part: Part, place: u32): f32 {
  return part.samplingWeights ? load<f32>(part.samplingWeights + studentAt(part, place) * 4) : 1;
}

/** What to add to an answer's address for its weight's, or 0 where there are no weights. */
@inline
export function weightOffset(part: Part): usize {
  return part.weights ? part.weights - part.answers : 0;
}


@inline
export function weightAt(answer: usize, offset: usize): f32 {
  return offset ? load<f32>(answer + offset) : 1;
}

/** Keeps all of an answer but a HELD_OUT that the part ignores. */
@inline
export function maskOf(part: Part): u32 {
  return ~HELD_OUT | part.leavesOut;
}

// The next two go four answers at a time, and so may run into the padding after them.

/** Turns items into answers. `correct` is u8 [count]. */
export function joinOutcomes(answers: usize, correct: usize, count: u32): void {
  for (let at: u32 = 0; at < count; at += 4, answers += 16) {
    v128.store(answers, v128.or(i32x4.shl(v128.load(answers), 2), fourBytes(correct + at)));
  }
}

/** Sets each answer's HELD_OUT from `marks`, u8 [count]. */
export function holdOut(answers: usize, marks: usize, count: u32): void {
  const mask = i32x4.splat(HELD_OUT);
  for (let at: u32 = 0; at < count; at += 4, answers += 16) {
    const kept = v128.andnot(v128.load(answers), mask);
    v128.store(answers, v128.or(kept, i32x4.shl(fourBytes(marks + at), 1)));
  }
}


@inline
function fourBytes(address: usize): v128 {
  return i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(address)));
}

/** Adds to `keys`, u32 [items], what sums up each item's answers, each with its student's score. */
export function sumItemKeys(part: Part, keys: usize): void {
  for (let place: u32 = 0; place < part.count; place++) {
    const first = firstOf(part, place);
    const end = endOf(part, place);
    let right: u32 = 0;
    for (let at = first; at < end; at += 4) right += load<u32>(at) & RIGHT;
    const score = <u32>(end - first) / 4 + (right << 16);
    const wrong = hash(score);
    const more = hash(~score);
    for (let at = first; at < end; at += 4) {
      const answer = load<u32>(at);
      const key = keys + (answer & ~3);
      store<u32>(key, load<u32>(key) + wrong + more * (answer & RIGHT));
    }
  }
}

/**
 * Gives each item its number in `ranks`, u32 [items]. For each student it also writes a key that sums
 * up their answers, the total of their items' numbers, and how many different items they answered.
 */
export function renumberItems(
  part: Part,
  ranks: usize,
  keys: usize,
  totals: usize,
  distinct: usize,
): void {
  for (let place: u32 = 0; place < part.count; place++) {
    let key: u32 = 0;
    let total: u32 = 0;
    let changes: u32 = 0;
    let last = u32.MAX_VALUE;
    for (let at = firstOf(part, place), end = endOf(part, place); at < end; at += 4) {
      const answer = load<u32>(at);
      const rank = load<u32>(ranks + (answer & ~3));
      store<u32>(at, 4 * rank + (answer & 3));
      key += hash(2 * rank + (answer & RIGHT) + 1);
      total += rank;
      changes += u32(rank != last);
      last = rank;
    }
    store<u32>(keys + place * 4, key);
    store<u32>(totals + place * 4, total);
    store<u32>(distinct + place * 4, changes);
  }
}

/** Adds the answers' weights, times their students', to `tallies`, f64 [items][4]. */
export function tallyAnswers(part: Part, tallies: usize): void {
  const mask = maskOf(part);
  const weights = weightOffset(part);
  for (let place: u32 = 0; place < part.count; place++) {
    const standsFor = <f64>samplingWeightOf(part, place);
    for (let at = firstOf(part, place), end = endOf(part, place); at < end; at += 4) {
      const tally = tallies + (load<u32>(at) & mask) * 8;
      store<f64>(tally, load<f64>(tally) + standsFor * weightAt(at, weights));
    }
  }
}

/** Adds each student's answers' entries in `table`, v128 [items][4], to `sums`, v128 [count]. */
export function sumByStudent(part: Part, table: usize, sums: usize): void {
  const mask = maskOf(part);
  for (let place: u32 = 0; place < part.count; place++) {
    let sum = f32x4.splat(0);
    for (let at = firstOf(part, place), end = endOf(part, place); at < end; at += 4) {
      sum = f32x4.add(sum, v128.load(table + (load<u32>(at) & mask) * 16));
    }
    addTo(sums + place * 16, sum);
  }
}
