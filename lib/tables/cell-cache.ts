import { type Block, type Row, tidy } from "./row.ts";

/** A slot is two words of a cell's key, its length, and 1 + the position of its meaning. */
const SLOT = 4;
const LEAST_SLOTS = 64;
/** After this many full slots, the cell is left to the Map. */
const MOST_PROBES = 16;
const MIX = 0x9e3779b1 | 0;

/** A cell is a slice of a block of the file, and keeping it would keep the whole block. */
export function copyOf(cell: string): string {
  return ` ${cell}`.slice(1);
}

/**
 * Remembers what each cell means, since a log repeats the same few ids and outcomes millions of
 * times. With `capacity` entries, it starts afresh.
 */
export class CellCache<T> {
  readonly #positions = new Map<string, number>();
  #cells: string[] = [];
  #meanings: T[] = [];
  /** A Map needs a string, and making one takes as long as the rest of a row. This needs only bytes. */
  #slots = new Int32Array(SLOT * LEAST_SLOTS);
  /** For each cell of the latest block, 1 + the position of its meaning, or 0 if it is not known yet. */
  #found = new Int32Array();
  #block?: Block;
  /** For cells that come as strings: by a quick hash, the position of the last that had it. */
  #recent?: Int32Array;
  /** Whether each meaning is its own position, as with ids. Then none need be fetched. */
  #isCounting = true;

  constructor(
    private readonly interpret: (text: string) => T,
    private readonly capacity = 1 << 16,
  ) {}

  of(cell: string): T {
    let hash = 0;
    for (let at = 0; at < cell.length; at++) hash = 11 * hash + cell.charCodeAt(at) & 0xffff;
    const recent = this.#recent ??= new Int32Array(0x10000);
    if (this.#cells[recent[hash]] !== cell) recent[hash] = this.#positionOf(cell);
    return this.#meanings[recent[hash]];
  }

  in(row: Row, column: number): T {
    const { block } = row;
    if (block === undefined || column >= row.length) return this.of(row.cell(column));
    const cell = row.first + column;
    if (block !== this.#block || this.#found[cell] === 0) this.#lookAhead(block, cell, row.length);
    const position = this.#found[cell] - 1;
    return this.#isCounting ? position as T : this.#meanings[position];
  }

  /**
   * Finds this cell and those below it, up to the first that is new. In one tight loop, the
   * processor waits for many slots at once.
   */
  #lookAhead(block: Block, first: number, stride: number): void {
    const { text, codes, starts, isAscii } = block;
    if (block !== this.#block) {
      this.#block = block;
      if (this.#found.length < starts.length) this.#found = new Int32Array(2 * starts.length);
      else this.#found.fill(0, 0, starts.length);
    }
    const [slots, found] = [this.#slots, this.#found];
    const [shift, last] = [Math.clz32(slots.length) + 1, slots.length - 1];
    let lastLow = 0, lastHigh = 0, lastSize = -1;
    for (let cell = first; cell + 1 < starts.length && found[cell] === 0; cell += stride) {
      const start = starts[cell];
      const length = starts[cell + 1] - 1 - start;
      // Up to eight characters are their own key, and more are hashed.
      const low = codes.getInt32(start, true) & maskOf(length);
      let high = codes.getInt32(start + 4, true) & maskOf(length - 4);
      for (let at = 8; at < length; at += 4) {
        high = Math.imul(high ^ high >>> 15, MIX) ^
          codes.getInt32(start + at, true) & maskOf(length - at);
      }
      const size = length <= 8 && isAscii ? length : ~length;
      // A student's rows come together. Outcomes do not, and would only mislead this branch.
      if (size > 1 && low === lastLow && high === lastHigh && size === lastSize) {
        found[cell] = found[cell - stride];
        continue;
      }
      lastLow = low, lastHigh = high, lastSize = size;
      const mixed = Math.imul(low, MIX) ^ high;
      let slot = Math.imul(mixed ^ mixed >>> 15, MIX) >>> shift & -SLOT;
      for (let probes = 0; probes < MOST_PROBES && slots[slot + 3] > 0; probes++) {
        const isSame = slots[slot] === low && slots[slot + 1] === high &&
          slots[slot + 2] === size &&
          (size >= 0 || text.slice(start, start + length) === this.#cells[slots[slot + 3] - 1]);
        if (isSame) {
          found[cell] = slots[slot + 3];
          break;
        }
        slot = slot + SLOT & last;
      }
      if (found[cell] > 0) continue;
      // A new cell waits for its own row, which may be passed over.
      if (cell !== first) return;
      found[cell] = this.#positionOf(text.slice(start, start + length)) + 1;
      slots.set([low, high, size, found[cell]], slot);
      return;
    }
  }

  #positionOf(cell: string): number {
    const known = this.#positions.get(cell);
    if (known !== undefined) return known;
    const { length } = this.#cells;
    if (length === this.capacity) {
      this.#positions.clear();
      this.#found.fill(0);
      [this.#cells, this.#meanings, this.#slots] = [[], [], new Int32Array(SLOT * LEAST_SLOTS)];
    } else if (2 * SLOT * length > this.#slots.length) {
      this.#slots = new Int32Array(2 * this.#slots.length);
    }
    const copy = copyOf(cell);
    const meaning = this.interpret(tidy(copy));
    this.#isCounting &&= meaning === this.#meanings.length;
    this.#meanings.push(meaning);
    this.#positions.set(copy, this.#cells.length);
    return this.#cells.push(copy) - 1;
  }
}

/** The first `bytes` of a word, from none to all four. */
function maskOf(bytes: number): number {
  return (1 << 8 * (bytes & ~(bytes >> 31))) - 1 | 3 - bytes >> 31;
}
