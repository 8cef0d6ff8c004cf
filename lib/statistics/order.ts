/** The positions of `keys`, from the smallest. `breakTie` compares two positions whose keys are equal. */
export function orderOfKeys(
  keys: Uint32Array,
  breakTie: (a: number, b: number) => number,
): Uint32Array {
  // A sort with no function to call is several times quicker, so each key takes its position along.
  const pairs = new Uint32Array(2 * keys.length);
  keys.forEach((key, at) => {
    pairs[2 * at] = at;
    pairs[2 * at + 1] = key;
  });
  new BigUint64Array(pairs.buffer).sort();
  const order = keys.map((_, place) => pairs[2 * place]);
  for (let first = 0, end = 1; first < order.length; first = end++) {
    while (end < order.length && keys[order[end]] === keys[order[first]]) end++;
    if (end > first + 1) order.subarray(first, end).sort(breakTie);
  }
  return order;
}

/** The value that would stand at `rank` if they were sorted. It takes linear time (Hoare, 1961). */
export function nthSmallest(values: Float32Array, rank: number): number {
  const own = values.slice();
  for (let first = 0, last = own.length - 1; first < last;) {
    const pivot = own[(first + last) >>> 1];
    let [low, high] = [first, last];
    while (low <= high) {
      while (own[low] < pivot) low++;
      while (own[high] > pivot) high--;
      if (low > high) break;
      const held = own[low];
      own[low++] = own[high];
      own[high--] = held;
    }
    if (high < rank) first = low;
    if (rank < low) last = high;
  }
  return own[rank];
}
