import { type Block, cellIn, QUOTE } from "./block.ts";
import { type Row, tidy } from "./row.ts";

/** A slot is two words of a cell's key, its length, and 1 + the position of its meaning. */
const SLOT = 4;
const LEAST_SLOTS = 64;
/** After this many full slots, the cell is left to the Map. */
const MOST_PROBES = 16;
const NOT_ASCII = 0x80808080 | 0;
const ROWS_AHEAD = 48;
const NOT_SOUGHT = 0;
const MISSED = -1;
const MIX = 0x9e3779b1 | 0;
/** At n + 4, the first n bytes of a word. */
const MASKS = /* @__PURE__ */ Int32Array.of(
  0,
  0,
  0,
  0,
  0,
  0xff,
  0xffff,
  0xffffff,
  -1,
  -1,
  -1,
  -1,
  -1,
);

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
  /** For each cell of the latest block, 1 + the position of its meaning, `NOT_SOUGHT` or `MISSED`. */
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
    let found = block === this.#block ? this.#found[cell] : NOT_SOUGHT;
    if (found <= 0) found = this.#seek(block, cell, row.length);
    return this.#isCounting ? found - 1 as T : this.#meanings[found - 1];
  }

  #seek(block: Block, cell: number, stride: number): number {
    if (block !== this.#block) {
      const { length } = (this.#block = block).starts;
      if (this.#found.length < length) this.#found = new Int32Array(2 * length);
      else this.#found.fill(NOT_SOUGHT, 0, length);
    }
    const { length: known } = this.#cells;
    const found = this.#find(block, cell);
    // A new student's other rows usually follow.
    if (this.#found[cell] === NOT_SOUGHT || this.#cells.length > known) {
      this.#lookAhead(block, cell + stride, stride);
    }
    return found;
  }

  /**
   * Finds some cells of a column, if they are short and in their first slots. With no branch on what
   * a slot holds, the processor waits for many at once.
   */
  #lookAhead({ codes, starts, hasQuotes }: Block, first: number, stride: number): void {
    const [slots, found] = [this.#slots, this.#found];
    const shift = Math.clz32(slots.length) + 1;
    const end = Math.min(starts.length - 1, first + ROWS_AHEAD * stride);
    for (let cell = first; cell < end; cell += stride) {
      const quotes = hasQuotes && codes.getUint8(starts[cell]) === QUOTE ? 1 : 0;
      const start = starts[cell] + quotes;
      const size = starts[cell + 1] - 1 - quotes - start;
      if (size > 8) {
        found[cell] = MISSED;
        continue;
      }
      const low = codes.getInt32(start, true) & MASKS[size + 4];
      const high = codes.getInt32(start + 4, true) & MASKS[size];
      const slot = mixOf(low, high) >>> shift & -SLOT;
      const misfit = slots[slot] ^ low | slots[slot + 1] ^ high | slots[slot + 2] ^ size;
      found[cell] = slots[slot + 3] | (misfit | 0 - misfit) >> 31;
    }
  }

  /** 1 + the position of any cell's meaning. */
  #find(block: Block, cell: number): number {
    const { codes, starts } = block;
    const quotes = codes.getUint8(starts[cell]) === QUOTE ? 1 : 0;
    const start = starts[cell] + quotes;
    const length = starts[cell + 1] - 1 - quotes - start;
    // Up to eight ASCII characters are their own key. Any other key is a hash.
    const low = codes.getInt32(start, true) & MASKS[Math.min(length, 8) + 4];
    let high = codes.getInt32(start + 4, true) & MASKS[Math.min(length, 8)];
    for (let at = 8; at < length; at += 4) {
      high = mixOf(high, codes.getInt32(start + at, true) & MASKS[Math.min(length - at, 4) + 4]);
    }
    const size = length <= 8 && ((low | high) & NOT_ASCII) === 0 ? length : ~length;
    const slots = this.#slots;
    const home = mixOf(low, high) >>> Math.clz32(slots.length) + 1 & -SLOT;
    let slot = home;
    for (let probes = 0; probes < MOST_PROBES && slots[slot + 3] > 0; probes++) {
      const isSame = slots[slot] === low && slots[slot + 1] === high && slots[slot + 2] === size &&
        (size >= 0 || cellIn(block, cell) === this.#cells[slots[slot + 3] - 1]);
      if (isSame) return slots[slot + 3];
      slot = slot + SLOT & slots.length - 1;
    }
    const found = this.#positionOf(cellIn(block, cell)) + 1;
    // The newest takes the first slot, as it is the likeliest to come next.
    for (let word = 0; word < SLOT; word++) slots[slot + word] = slots[home + word];
    slots[home] = low, slots[home + 1] = high, slots[home + 2] = size, slots[home + 3] = found;
    return found;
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

function mixOf(low: number, high: number): number {
  const mixed = Math.imul(low, MIX) ^ high;
  return Math.imul(mixed ^ mixed >>> 15, MIX);
}
