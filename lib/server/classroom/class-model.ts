import { type History, packResponses } from "../../classroom/history.ts";
import { FEWEST_EXERCISES, FEWEST_LEARNERS, PRIORS } from "../../classroom/parameters.ts";
import { Profiler } from "../../classroom/profile.ts";
import { MEMORY } from "../../classroom/weights.ts";
import type { JobQueue } from "../jobs/queue.ts";

export interface ModelStatus {
  /** `priors` until a fit is possible, `kept` if the latest fit did not beat them. */
  readonly basis: "priors" | "kept" | "fitted";
  /** How many responses the class had at the latest fit. */
  readonly responses: number;
  readonly refitting: boolean;
}

/** A class is looked at no more often than this, */
const PAUSE_MS = 30_000;
/** and refitted once its responses have grown by a tenth, or by this many a learner. */
const NEW_RESPONSES_EACH = 5;

let priorProfiler: Profiler | undefined;

/** A class's parameters, which a background process keeps up with its answers. */
export class ClassModel {
  #fitted?: Profiler;
  #responses = 0;
  #running?: Promise<void>;
  #timer?: ReturnType<typeof setTimeout>;
  #lookedAt = -Infinity;
  #mayBeStale = true;
  readonly #closing = new AbortController();

  constructor(
    private readonly queue: JobQueue,
    private readonly histories: () => Promise<History[]>,
  ) {}

  get profiler(): Profiler {
    return this.#fitted ?? (priorProfiler ??= new Profiler(PRIORS));
  }

  get status(): ModelStatus {
    const basis = this.#fitted ? "fitted" : this.#responses > 0 ? "kept" : "priors";
    return { basis, responses: this.#responses, refitting: this.#running !== undefined };
  }

  noteResponse(): void {
    this.#mayBeStale = true;
    this.wake();
  }

  /** Call when the class is in use. Fits are not stored, so this brings one back after a restart. */
  wake(): void {
    if (!this.#mayBeStale || this.#timer !== undefined || this.#closing.signal.aborted) return;
    this.#timer = setTimeout(async () => {
      await this.#running;
      this.#timer = undefined;
      await this.refit({ ifGrown: true });
    }, Math.max(0, this.#lookedAt + PAUSE_MS - performance.now()));
  }

  /** Never rejects: a fit that fails leaves the profiles as they were. */
  refit({ ifGrown = false } = {}): Promise<void> {
    return this.#running ??= this.#refit(ifGrown).catch((error) => {
      if (error.name !== "AbortError") console.error("A class could not be refitted.", error);
    }).finally(() => this.#running = undefined);
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#closing.abort();
  }

  async #refit(ifGrown: boolean): Promise<void> {
    this.#lookedAt = performance.now();
    this.#mayBeStale = false;
    const histories = await this.histories();
    const broad = histories.filter(({ tallies }) =>
      tallies.filter(Boolean).length >= FEWEST_EXERCISES
    );
    if (broad.length < FEWEST_LEARNERS) {
      [this.#fitted, this.#responses] = [undefined, 0];
      return;
    }
    const total = histories.reduce((sum, { responses }) => sum + responses.length, 0);
    const enough = Math.min(this.#responses / 10, NEW_RESPONSES_EACH * histories.length);
    if (ifGrown && Math.abs(total - this.#responses) < enough) return;
    const input = (): Uint16Array[] => broad.map((h) => packResponses(h.responses.slice(-MEMORY)));
    const parameters = await this.queue.run("refit", input, { signal: this.#closing.signal });
    this.#fitted = parameters ? new Profiler(parameters) : undefined;
    this.#responses = total;
  }
}
