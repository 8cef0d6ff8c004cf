export type Numbers = Uint8Array | Uint16Array | Uint32Array | Float32Array | Float64Array;

const FIRST_PIECE = 1 << 10;
/** The system takes back a piece of this size when it is freed, where it may keep a smaller one. */
const PIECE_BYTES = 1 << 26;

/** A typed array that grows a piece at a time, so that nothing is copied until the end. */
export class GrowingArray<T extends Numbers> {
  readonly #full: T[] = [];
  #recent: T;
  #waiting = 0;

  constructor(private readonly kind: new (length: number) => T) {
    this.#recent = new kind(FIRST_PIECE);
  }

  push(value: number): void {
    this.#recent[this.#waiting++] = value;
    if (this.#waiting < this.#recent.length) return;
    this.#full.push(this.#recent);
    this.#recent = new this.kind(
      Math.min(16 * this.#waiting, PIECE_BYTES / this.#recent.BYTES_PER_ELEMENT),
    );
    this.#waiting = 0;
  }

  /** Moves the values into one array of their exact number. */
  finish(): T {
    const pieces = [...this.#full.splice(0), this.#recent.subarray(0, this.#waiting)];
    const all = new this.kind(pieces.reduce((sum, { length }) => sum + length, 0));
    let at = 0;
    for (const piece of pieces) {
      all.set(piece, at);
      at += piece.length;
      // This frees the piece at once, so that a long log never needs room for two copies.
      (piece.buffer as { transfer?(length: number): void }).transfer?.(0);
    }
    [this.#recent, this.#waiting] = [new this.kind(FIRST_PIECE), 0];
    return all;
  }
}
