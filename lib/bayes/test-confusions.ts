import type { Confusion } from "./confusion.ts";
import { type Cloud, confusionOf, margin, pointAt, type Rule } from "./rule.ts";

/** Counts the test texts' confusions a class at a time, so that no class's points need be kept. */
export class TestConfusions {
  /** Of each class by its own rule. */
  readonly #alone: Confusion[] = [];
  /** For each text: its largest margin so far, whose that is, and whether the text is of it. */
  readonly #largest: Float64Array;
  readonly #winner: Uint32Array;
  readonly #isRight: Uint8Array;

  /** With `exclusive`, a text is given only the class with the largest margin. */
  constructor(texts: number, private readonly exclusive: boolean) {
    this.#largest = new Float64Array(texts);
    this.#winner = new Uint32Array(texts);
    this.#isRight = new Uint8Array(texts);
  }

  add(cloud: Cloud, rule: Rule): void {
    const which = this.#alone.push(confusionOf(cloud, rule)) - 1;
    if (!this.exclusive) return;
    for (let at = 0; at < cloud.rows.length; at++) {
      const value = margin(pointAt(cloud.points, at), rule);
      if (which > 0 && value <= this.#largest[at]) continue;
      this.#largest[at] = value;
      this.#winner[at] = which;
      this.#isRight[at] = cloud.positive[at];
    }
  }

  confusions(): Confusion[] {
    if (!this.exclusive) return this.#alone;
    const confusions = this.#alone.map(({ tp, fp, fn, tn }) => ({
      tp: 0,
      fp: 0,
      fn: tp + fn,
      tn: fp + tn,
    }));
    this.#winner.forEach((which, at) => {
      const [gains, loses] = this.#isRight[at] ? ["tp", "fn"] as const : ["fp", "tn"] as const;
      confusions[which][gains]++;
      confusions[which][loses]--;
    });
    return confusions;
  }
}
