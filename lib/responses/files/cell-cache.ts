import type { Row } from "./row.ts";

/** Stands between joined cells. No UTF-8 text holds it. */
const JOINT = 0xff;
/** A slot is a hash, an entry's number from 1, and where its key starts and ends. */
const SLOT = 4;

/**
 * Remembers what each different cell means, looked up by its bytes. A log repeats the same few ids
 * and outcomes millions of times, and each is decoded only once.
 */
export class CellCache<T> {
  readonly #interpret: (text: string, row: Row) => T;
  readonly #capacity: number;
  #values: T[] = [];
  #slots = new Int32Array(SLOT * 64);
  #keys = new Uint8Array(256);
  #keyBytes = 0;
  #joined = new Uint8Array(256);

  /** With `capacity` entries, the cache starts afresh. */
  constructor(interpret: (text: string, row: Row) => T, capacity = 1 << 16) {
    this.#interpret = interpret;
    this.#capacity = capacity;
  }

  get(row: Row, column: number): T {
    const start = column < row.count ? row.starts[column] : 0;
    const end = column < row.count ? row.ends[column] : 0;
    const entry = this.#find(row.bytes, start, end);
    if (entry >= 0) return this.#values[entry];
    return this.#add(row.bytes, start, end, this.#interpret(row.text(column), row));
  }

  /** Treats several cells as one, whose text has `separator` between those that hold anything. */
  getJoined(row: Row, columns: readonly number[], separator: string): T {
    let length = 0;
    for (const column of columns) {
      const start = column < row.count ? row.starts[column] : 0;
      const end = column < row.count ? row.ends[column] : 0;
      this.#joined = withRoom(this.#joined, length + end - start + 1);
      for (let at = start; at < end; at++) this.#joined[length++] = row.bytes[at];
      this.#joined[length++] = JOINT;
    }
    const entry = this.#find(this.#joined, 0, length);
    if (entry >= 0) return this.#values[entry];
    const text = columns.map((column) => row.text(column)).filter(Boolean).join(separator);
    return this.#add(this.#joined, 0, length, this.#interpret(text, row));
  }

  #find(bytes: Uint8Array, start: number, end: number): number {
    const slots = this.#slots;
    const keys = this.#keys;
    const mask = slots.length - SLOT;
    const hash = hashOf(bytes, start, end);
    for (let slot = hash & mask; slots[slot + 1] !== 0; slot = (slot + SLOT) & mask) {
      let key = slots[slot + 2];
      if (slots[slot] !== hash || slots[slot + 3] - key !== end - start) continue;
      let at = start;
      while (at < end && bytes[at] === keys[key++]) at++;
      if (at === end) return slots[slot + 1] - 1;
    }
    return -1;
  }

  #add(bytes: Uint8Array, start: number, end: number, value: T): T {
    if (this.#values.length >= this.#capacity || this.#keyBytes > 1 << 28) this.#clear();
    if (2 * SLOT * this.#values.length >= this.#slots.length) this.#grow();
    const key = this.#keyBytes;
    this.#keys = withRoom(this.#keys, key + end - start);
    for (let at = start; at < end; at++) this.#keys[this.#keyBytes++] = bytes[at];
    this.#place(hashOf(bytes, start, end), this.#values.push(value), key, this.#keyBytes);
    return value;
  }

  #place(hash: number, entry: number, keyStart: number, keyEnd: number): void {
    const slots = this.#slots;
    const mask = slots.length - SLOT;
    let slot = hash & mask;
    while (slots[slot + 1] !== 0) slot = (slot + SLOT) & mask;
    slots[slot] = hash;
    slots[slot + 1] = entry;
    slots[slot + 2] = keyStart;
    slots[slot + 3] = keyEnd;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(2 * old.length);
    for (let slot = 0; slot < old.length; slot += SLOT) {
      if (old[slot + 1] !== 0) this.#place(old[slot], old[slot + 1], old[slot + 2], old[slot + 3]);
    }
  }

  #clear(): void {
    this.#slots.fill(0);
    this.#values = [];
    this.#keyBytes = 0;
  }
}

/** FNV-1a, with its high bits folded down because slots are chosen by the low ones. */
function hashOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return hash ^ (hash >>> 15);
}

function withRoom(bytes: Uint8Array<ArrayBuffer>, length: number): Uint8Array<ArrayBuffer> {
  if (length <= bytes.length) return bytes;
  const larger = new Uint8Array(2 * length);
  larger.set(bytes);
  return larger;
}
