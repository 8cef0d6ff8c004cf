export type Numbers = Uint8Array | Uint16Array | Uint32Array | Float32Array | Float64Array;

const STEP = 1 << 16;

/** A typed array that grows a piece at a time, so that nothing is copied until the end. */
export class GrowingArray<T extends Numbers> {
  readonly #full: T[] = [];
  #recent: T;
  #waiting = 0;

  constructor(private readonly kind: new (length: number) => T) {
    this.#recent = new kind(STEP);
  }

  push(value: number): void {
    this.#recent[this.#waiting++] = value;
    if (this.#waiting < STEP) return;
    this.#full.push(this.#recent);
    this.#recent = new this.kind(STEP);
    this.#waiting = 0;
  }

  /** Moves the values into one array of their exact number. */
  finish(): T {
    const all = new this.kind(this.#full.length * STEP + this.#waiting);
    all.set(this.#recent.subarray(0, this.#waiting), all.length - this.#waiting);
    this.#full.splice(0).forEach((piece, at) => {
      all.set(piece, at * STEP);
      // This frees the piece at once, so that a long log never needs room for two copies.
      (piece.buffer as { transfer?(length: number): void }).transfer?.(0);
    });
    return all;
  }
}
