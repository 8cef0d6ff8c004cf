import { tidy } from "./row.ts";

const SLOTS = 1 << 16;
/** Seven ASCII characters fit a double exactly. */
const SHORT_CELL = 7;

/** A cell is a slice of a block of the file, and keeping it would keep the whole block. */
export function copyOf(cell: string): string {
  return ` ${cell}`.slice(1);
}

/**
 * Returns a reader of cells that remembers what each means, since a log repeats the same few ids
 * and outcomes millions of times. With `capacity` entries, it starts afresh.
 */
export function memoized<T>(
  interpret: (text: string) => T,
  capacity = 1 << 16,
): (cell?: string) => T {
  const known = new Map<string, [cell: string, meaning: T]>();
  // A Map takes as long to find a cell as the rest of a row takes to read, so recent cells stand
  // in slots before it: short ones packed into a number, and others as they are.
  const packings = new Float64Array(SLOTS);
  const [cells, meanings] = [new Array<string>(SLOTS), new Array<T>(SLOTS)];

  function fill(slot: number, cell: string, packing: number): T {
    let entry = known.get(cell);
    if (entry === undefined) {
      if (known.size === capacity) known.clear();
      const copy = copyOf(cell);
      known.set(copy, entry = [copy, interpret(tidy(copy))]);
    }
    packings[slot] = packing;
    cells[slot] = entry[0];
    return meanings[slot] = entry[1];
  }

  return (cell = "") => {
    let slot = 0, head = 0, tail = 0, bits = 0;
    for (let at = 0; at < cell.length; at++) {
      const code = cell.charCodeAt(at);
      slot = (slot * 11 + code) & (SLOTS - 1);
      bits |= code;
      if (at < 4) head = head << 7 | code;
      else tail = tail << 7 | code;
    }
    const isShort = cell.length <= SHORT_CELL && bits < 128;
    const packing = isShort ? (head * 2 ** 21 + tail) * 8 + cell.length + 1 : NaN;
    const isRecent = isShort ? packings[slot] === packing : cells[slot] === cell;
    return isRecent ? meanings[slot] : fill(slot, cell, packing);
  };
}
