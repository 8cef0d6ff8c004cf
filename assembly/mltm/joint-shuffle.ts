// Shuffles the responses in place, in runs of neighbours.
import { belowFour } from "../math/random";
import { RESPONSE_BYTES } from "./joint-tables";

/** As many places as the scratch space holds with ease. */
const SHUFFLED_AHEAD: u32 = 128;

/** Fisher and Yates. The places are drawn some way ahead, so that the waits for memory overlap. */
export function shuffle(runs: usize, count: u32, runBytes: u32, key: u32, places: usize): void {
  for (let left = count; left > 1;) {
    const ahead = min(left - 1, SHUFFLED_AHEAD);
    for (let at: u32 = 0; at < ahead; at += 4) {
      const counts = i32x4.sub(i32x4.splat(left - at), i32x4(0, 1, 2, 3));
      v128.store(places + 4 * at, belowFour(i32x4.add(i32x4.splat(key), counts), counts));
    }
    const last = runs + (left - 1) * runBytes;
    if (runBytes == RESPONSE_BYTES) swapWith(runs, last, places, ahead, RESPONSE_BYTES);
    else swapWith(runs, last, places, ahead, runBytes);
    left -= ahead;
  }
}

/** Swaps the runs from `last` downwards with those whose numbers are listed at `places`. */
@inline
function swapWith(runs: usize, last: usize, places: usize, count: u32, runBytes: u32): void {
  for (const end = places + 4 * count; places < end; places += 4, last -= runBytes) {
    const other = runs + load<u32>(places) * runBytes;
    if (runBytes == RESPONSE_BYTES) {
      swap<u64>(last, other);
      swap<u32>(last + 8, other + 8);
      continue;
    }
    let at: u32 = 0;
    for (; at + 16 <= runBytes; at += 16) swap<v128>(last + at, other + at);
    for (; at < runBytes; at += 4) swap<u32>(last + at, other + at);
  }
}


@inline
function swap<T>(first: usize, second: usize): void {
  const held = load<T>(first);
  store<T>(first, load<T>(second));
  store<T>(second, held);
}
