// One number of skills: shuffled batches and Adam, stopped early on held-out answers.
import type { Attempts } from "../../../../attempts/types.ts";
import { pickAttempts } from "../../../../attempts/views/records.ts";
import { Random } from "../../../../statistics/random.ts";
import { counted } from "../../../../text/wording.ts";
import { JointKernel, type Weights } from "../../../../wasm/joint.ts";
import type { FitOptions } from "../../../fit-options.ts";
import type { Fold } from "../../../held-out/folds.ts";
import type { Monitor } from "../../../monitor.ts";
import { paceFor } from "./pace.ts";
import { startFromPassRates, uniformStart } from "./start.ts";

/** The brisk rate shakes many skills apart where the gentle one stalls, but overfits short tests. */
export const RATES = [0.025, 0.1];
/** The closing epochs' mean rate, and how many there may be. */
const CLOSING = { rate: 0.025, mostEpochs: 4 };
const PATIENCE = 10;
const MOST_EPOCHS = 1000;
const START_STREAM = 2;

/** The epoch that did best on the held-out answers. */
export interface Best {
  readonly weights: Weights;
  readonly loss: number;
  readonly rate: number;
  readonly epochs: number;
  readonly converged: boolean;
}

/** Trains on the responses that `skip` does not mark. */
export class Trainer {
  readonly #kernel: JointKernel;
  readonly #loaded: ReturnType<JointKernel["load"]>;
  readonly #start: Weights;
  readonly #pace: ReturnType<typeof paceFor> & { seed: number };

  constructor(
    private readonly responses: Attempts,
    skip: Uint8Array,
    readonly skills: number,
    private readonly options: FitOptions,
    private readonly monitor: Monitor,
  ) {
    const { q, seed = 1, start, batch } = options;
    const random = new Random(seed, START_STREAM);
    this.#start = start
      ? uniformStart(responses, skills, start, random, q)
      : startFromPassRates(responses, skip, skills, random, q);
    this.#kernel = new JointKernel(this.#start, skills, q !== undefined);
    this.#loaded = this.#kernel.load(responses, skip);
    this.#pace = { ...paceFor(responses, batch), seed: random.bits() };
  }

  /** Trains from the start until the held-out loss stops falling. `share` is of the work left. */
  async search(rate: number, share: number): Promise<Best> {
    const { epochs: most = MOST_EPOCHS } = this.options;
    const { kept, skipped } = this.#loaded;
    // With a handful of answers there is none to spare, and one epoch is all that they can bear.
    const watched = skipped.count > 0 ? skipped : kept;
    this.monitor.begin(`fitting ${counted(this.skills, "skill")} at rate ${rate}`, share);
    this.#kernel.restart(this.#start);
    let best = { weights: this.#start, loss: Infinity, rate, epochs: 0 };
    for (let epoch = 0; epoch < most; epoch++) {
      this.#kernel.epoch(kept, { ...this.#pace, rate, epoch });
      const loss = this.#kernel.loss(watched);
      if (loss < best.loss) {
        best = { weights: this.#kernel.weights(), loss, rate, epochs: epoch + 1 };
      }
      // The end is unknown, but at least the rest of the patience away.
      const patience = best.epochs + PATIENCE - (epoch + 1);
      await this.monitor.epoch((epoch + 1) / Math.min(most, epoch + 1 + 2 * patience), loss);
      if (patience === 0 || watched === kept) return { ...best, converged: true };
    }
    return { ...best, converged: false };
  }

  /** Trains from the start as another trainer's search found best, without looking at the loss. */
  async repeat({ rate, epochs }: Best): Promise<Weights> {
    for (let epoch = 0; epoch < epochs; epoch++) {
      this.#kernel.epoch(this.#loaded.kept, { ...this.#pace, rate, epoch });
      await this.monitor.yieldIfDue();
    }
    return this.#kernel.weights();
  }

  chances(weights: Weights, { judged }: Fold): Float32Array {
    this.#kernel.restart(weights);
    return this.#kernel.chances(this.#kernel.load(pickAttempts(this.responses, judged.slice())));
  }

  /**
   * Goes on over every answer at a falling rate, once the held-out ones have done their job. It
   * travels about a quarter as far as the search did, since a fit that stopped soon overfits soon.
   * It must come last, as it shuffles the held-out answers in with the rest.
   */
  async close(best: Best): Promise<Weights> {
    const quarter = Math.round((best.epochs * best.rate) / CLOSING.rate / 4);
    const epochs = Math.max(1, Math.min(quarter, CLOSING.mostEpochs));
    this.#kernel.restart(best.weights);
    for (let epoch = 0; epoch < epochs; epoch++) {
      const rate = (2 * CLOSING.rate * (epochs - epoch)) / (epochs + 1);
      this.#kernel.epoch(this.#loaded, { ...this.#pace, rate, epoch });
      await this.monitor.yieldIfDue();
    }
    return this.#kernel.weights();
  }
}
