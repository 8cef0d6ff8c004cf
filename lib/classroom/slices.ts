import { pause } from "../tables/bytes.ts";

const SLICE_MS = 4;

/** Maps a little at a time, so that learners' answers do not wait for all of it. */
export async function mapInSlices<T, U>(values: Iterable<T>, work: (value: T) => U): Promise<U[]> {
  const results = [];
  let sliceEnd = performance.now() + SLICE_MS;
  for (const value of [...values]) {
    if (performance.now() > sliceEnd) {
      // Under Deno, a run of `setImmediate` lets no request in.
      await pause();
      sliceEnd = performance.now() + SLICE_MS;
    }
    results.push(work(value));
  }
  return results;
}
