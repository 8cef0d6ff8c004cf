export type Numbers = Uint8Array | Uint16Array | Uint32Array | Float32Array | Float64Array;

const BATCH = 1 << 10;
/** The system takes back a piece of this size when it is freed, where it may keep a smaller one. */
const PIECE_BYTES = 1 << 26;

/** A typed array that grows a piece at a time, so that nothing is copied until the end. */
export class GrowingArray<T extends Numbers> {
  /** Values wait here, since code that stores into arrays of several kinds is slow. */
  readonly #batch = new Float64Array(BATCH);
  #waiting = 0;
  readonly #pieces: T[] = [];
  /** How much of the last piece is filled. */
  #filled = 0;

  constructor(private readonly kind: new (length: number) => T) {}

  push(value: number): void {
    this.#batch[this.#waiting++] = value;
    if (this.#waiting === BATCH) this.#flush();
  }

  /** Moves the values into one array of their exact number. */
  finish(): T {
    this.#flush();
    const pieces = this.#pieces.splice(0);
    pieces.push(pieces.pop()!.subarray(0, this.#filled) as T);
    const all = new this.kind(pieces.reduce((sum, { length }) => sum + length, 0));
    let at = 0;
    for (const piece of pieces) {
      all.set(piece, at);
      at += piece.length;
      // This frees the piece at once, so that a long log never needs room for two copies.
      (piece.buffer as { transfer?(length: number): void }).transfer?.(0);
    }
    return all;
  }

  #flush(): void {
    const last = this.#pieces.at(-1);
    if (last === undefined || this.#filled === last.length) {
      const length = last
        ? Math.min(16 * last.length, PIECE_BYTES / last.BYTES_PER_ELEMENT)
        : BATCH;
      this.#pieces.push(new this.kind(length));
      this.#filled = 0;
    }
    this.#pieces.at(-1)!.set(this.#batch.subarray(0, this.#waiting), this.#filled);
    this.#filled += this.#waiting;
    this.#waiting = 0;
  }
}
