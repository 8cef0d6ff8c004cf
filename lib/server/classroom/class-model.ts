import type { History } from "../../classroom/history.ts";
import { packClass, type PackedClass, usableHistories } from "../../classroom/packing.ts";
import { decodeModel } from "../../models/file/model-file.ts";
import { asLearning } from "../../models/learning/students.ts";
import type { LearningModel } from "../../models/model.ts";
import type { JobQueue } from "../jobs/queue.ts";
import type { FitRecord } from "../store/classes.ts";

export interface ModelStatus {
  /** `priors` until a fit is possible, `kept` if the latest fit did not beat them. */
  readonly basis: "priors" | "kept" | "fitted";
  /** How many responses the class had at the latest fit. */
  readonly responses: number;
  readonly refitting: boolean;
}

interface Source {
  histories(): Promise<History[]>;
  load(): FitRecord | undefined;
  save(fit: FitRecord): void;
}

/** The least time between two checks of whether to refit. */
const PAUSE_MS = 30_000;
/** A refit is due once the responses have changed by a tenth, or by this many a learner. */
const NEW_RESPONSES_EACH = 5;

/** A class's stored fit, which a background process keeps up with its answers. */
export class ClassModel {
  #latest?: { fitted?: LearningModel; responses: number };
  #running?: Promise<void>;
  #timer?: ReturnType<typeof setTimeout>;
  #checkedAt = -Infinity;
  #mayBeStale = true;
  readonly #closing = new AbortController();

  constructor(private readonly queue: JobQueue, private readonly source: Source) {}

  /** Undefined while the class is on its priors. */
  get fitted(): LearningModel | undefined {
    return this.#current().fitted;
  }

  get status(): ModelStatus {
    const { fitted, responses } = this.#current();
    const basis = fitted ? "fitted" : responses > 0 ? "kept" : "priors";
    return { basis, responses, refitting: this.#running !== undefined };
  }

  /** Call when the class's responses have changed. */
  noteChange(): void {
    this.#mayBeStale = true;
    this.wake();
  }

  /** Call when past answers have other verdicts, which their number does not show. */
  async noteRemarking(): Promise<void> {
    await this.#running;
    await this.refit();
  }

  /** Call when the class is in use, in case its fit was behind when the server stopped. */
  wake(): void {
    if (!this.#mayBeStale || this.#timer !== undefined || this.#closing.signal.aborted) return;
    this.#timer = setTimeout(async () => {
      await this.#running;
      this.#timer = undefined;
      await this.refit({ ifGrown: true });
    }, Math.max(0, this.#checkedAt + PAUSE_MS - performance.now()));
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
    this.#checkedAt = performance.now();
    this.#mayBeStale = false;
    const due = await this.#dueFit(ifGrown);
    if (!due) return;
    const { responses, packed } = due;
    const { signal } = this.#closing;
    this.#keep({
      responses,
      model: packed ? await this.queue.run("refit", () => packed, { signal }) : null,
    });
  }

  /** Apart from the fit, so that histories which an edit replaces meanwhile can be freed. */
  async #dueFit(
    ifGrown: boolean,
  ): Promise<{ responses: number; packed?: PackedClass } | undefined> {
    const histories = await this.source.histories();
    const usable = usableHistories(histories);
    const before = this.#current().responses;
    if (usable.length === 0) {
      return before > 0 ? { responses: 0 } : undefined;
    }
    const responses = histories.reduce((sum, { responses }) => sum + responses.length, 0);
    const enough = Math.min(before / 10, NEW_RESPONSES_EACH * histories.length);
    if (ifGrown && Math.abs(responses - before) < enough) return;
    return { responses, packed: await packClass(usable) };
  }

  #keep(fit: FitRecord): void {
    this.#closing.signal.throwIfAborted();
    this.source.save(fit);
    this.#latest = undefined;
  }

  #current(): { fitted?: LearningModel; responses: number } {
    if (this.#latest) return this.#latest;
    const { model = null, responses = 0 } = this.source.load() ?? {};
    return this.#latest = {
      responses,
      fitted: model ? asLearning(decodeModel(model, "A class's fit")) : undefined,
    };
  }
}
