/** As `Map.groupBy`, which Node 20 lacks. */
export function grouped<Value, Key>(
  values: Iterable<Value>,
  keyOf: (value: Value) => Key,
): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) {
    const key = keyOf(value);
    if (groups.has(key)) groups.get(key)!.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}

/** Where each group begins once `keys` are in order: groups + 1 positions. */
export function groupStarts(keys: Uint32Array, groups: number): Uint32Array {
  const starts = new Uint32Array(groups + 1);
  for (let at = 0; at < keys.length; at++) starts[keys[at] + 1]++;
  for (let group = 0; group < groups; group++) starts[group + 1] += starts[group];
  return starts;
}

/** The positions of `keys` by group, each group's in their order, and where each group's begin. */
export function groupBy(
  keys: Uint32Array,
  groups: number,
): { starts: Uint32Array; positions: Uint32Array } {
  const starts = groupStarts(keys, groups);
  const next = starts.slice();
  const positions = new Uint32Array(keys.length);
  for (let at = 0; at < keys.length; at++) positions[next[keys[at]]++] = at;
  return { starts, positions };
}
