/** Gradient ascent by Adam (Kingma and Ba, 2015), for a row of numbers. */
export class Adam {
  /** The gradient, which the caller writes before each step. */
  readonly slopes: Float32Array;
  readonly #momentum: Float64Array;
  readonly #square: Float64Array;
  #momentumBias = 1;
  #squareBias = 1;

  constructor(readonly values: Float32Array, readonly least = -Infinity) {
    this.slopes = new Float32Array(values.length);
    this.#momentum = new Float64Array(values.length);
    this.#square = new Float64Array(values.length);
  }

  step(rate: number): void {
    this.#momentumBias *= 0.9;
    this.#squareBias *= 0.99;
    const size = (rate * Math.sqrt(1 - this.#squareBias)) / (1 - this.#momentumBias);
    for (let at = 0; at < this.values.length; at++) {
      const slope = this.slopes[at];
      this.#momentum[at] += 0.1 * (slope - this.#momentum[at]);
      this.#square[at] += 0.01 * (slope * slope + 1e-14 - this.#square[at]);
      const move = (size * this.#momentum[at]) / Math.sqrt(this.#square[at]);
      this.values[at] = Math.max(this.least, this.values[at] + move);
    }
  }
}
