import type { Progress } from "../jobs/messages.ts";
import type { CurvePoint } from "./types.ts";

const MOST_POINTS = 400;

/** A loss curve that stays small however long a fit runs, by keeping ever fewer of its points. */
export class Curve {
  #kept: CurvePoint[] = [];
  #latest?: CurvePoint;
  #seen = 0;
  #stride = 1;

  add({ stage, epoch, loss }: Progress): void {
    if (epoch === undefined || loss === undefined || !Number.isFinite(loss)) return;
    if (epoch === this.#latest?.epoch) return; // A stage that makes no passes, such as scoring.
    this.#latest = { stage, epoch, loss };
    if (this.#seen++ % this.#stride === 0) this.#kept.push(this.#latest);
    if (this.#kept.length < MOST_POINTS) return;
    this.#kept = this.#kept.filter((_, at) => at % 2 === 0);
    this.#stride *= 2;
  }

  get points(): CurvePoint[] {
    const earlier = this.#kept.filter((point) => point !== this.#latest);
    return this.#latest ? [...earlier, this.#latest] : [];
  }
}
