// Profiles that pass the same items are one latent class, so a likelihood is worked out once for all.
import type { AnswerRecords } from "../../../attempts/views/records.ts";
import { exp, log } from "../../../wasm/exact-math.ts";
import { type DinaParameters, hasAll } from "./model.ts";

/** A class whose log likelihood is this far below the best counts for nothing. */
const NEGLIGIBLE = -30;

export class LatentClasses {
  /** For each item, a position among the different rows of the Q-matrix. */
  readonly rowOf: Uint32Array;
  readonly rows: number;
  /** For each profile, its class. */
  readonly classOf: Uint32Array;
  /** Each class passes what an earlier class does, its `parent`, and these `more` rows. */
  readonly #tree: { parent: number; more: number[] }[] = [];
  #logOdds: readonly Float64Array[] = [];

  constructor(needs: Uint32Array, skills: number) {
    const rows = [...new Set(needs)];
    const numbers = new Map<number, number>();
    this.rows = rows.length;
    this.rowOf = needs.map((own) => rows.indexOf(own));
    this.classOf = new Uint32Array(2 ** skills);
    for (const profile of this.classOf.keys()) {
      const used = rows.reduce((all, row) => hasAll(profile, row) ? all | row : all, 0);
      if (!numbers.has(used)) {
        const fewer = used & (used - 1);
        const more = [...rows.keys()].filter((at) =>
          hasAll(used, rows[at]) && !hasAll(fewer, rows[at])
        );
        numbers.set(used, this.#tree.push({ parent: this.classOf[fewer], more }) - 1);
      }
      this.classOf[profile] = numbers.get(used)!;
    }
  }

  get count(): number {
    return this.#tree.length;
  }

  setItems(
    { guess, slip }: Record<"guess" | "slip", DinaParameters["guess"] | Float64Array>,
  ): void {
    this.#logOdds = [
      Float64Array.from(guess, (chance, item) => log(slip[item] / (1 - chance))),
      Float64Array.from(guess, (chance, item) => log((1 - slip[item]) / chance)),
    ];
  }

  /** Fills in each class's likelihood of a student's answers, over the largest, whose log it returns. */
  likelihoods(records: AnswerRecords, student: number, target: Float64Array): number {
    const { firstResponse, item, correct, weight } = records;
    const byRow = new Array<number>(this.rows).fill(0);
    for (let at = firstResponse[student]; at < firstResponse[student + 1]; at++) {
      byRow[this.rowOf[item[at]]] += (weight?.[at] ?? 1) * this.#logOdds[correct[at]][item[at]];
    }
    let best = target[0] = 0;
    for (let own = 1; own < target.length; own++) {
      const { parent, more } = this.#tree[own];
      let total = target[parent];
      for (let at = 0; at < more.length; at++) total += byRow[more[at]];
      best = Math.max(best, target[own] = total);
    }
    for (let own = 0; own < target.length; own++) {
      target[own] = target[own] - best < NEGLIGIBLE ? 0 : exp(target[own] - best);
    }
    return best;
  }

  /** Fills in each row's total of `shares` over the classes that pass it. It overwrites `shares`. */
  sumByRow(shares: Float64Array, target: Float64Array): void {
    target.fill(0);
    for (let own = shares.length - 1; own > 0; own--) {
      const { parent, more } = this.#tree[own];
      shares[parent] += shares[own];
      for (let at = 0; at < more.length; at++) target[more[at]] += shares[own];
    }
  }
}
