import { isDeepStrictEqual } from "node:util";
import { inFields } from "../../settings/fields.ts";
import { InputError } from "../../text/errors.ts";
import { Refusal } from "../http.ts";
import type { Progress } from "../jobs/messages.ts";
import type { JobQueue } from "../jobs/queue.ts";
import { isDiskFault, NO_ROOM, unlessFull } from "../store/room.ts";
import type { Ending, RunStore } from "../store/runs.ts";
import type { Uploads } from "../store/uploads.ts";
import { Curve } from "./curve.ts";
import { defaultName, filesFor, unusedName, uploadsOf } from "./inputs.ts";
import type { RunRequest } from "./request.ts";
import { isUnfinished, type LiveRun, type Run } from "./types.ts";

const RETRY_MS = 2000;
const HELD =
  "Its results could not be saved, most likely because the server's disk is full. They " +
  "are held until the server stops: free some space, and reload this page.";

interface Active {
  readonly controller: AbortController;
  readonly curve: Curve;
  startedAt?: number;
  progress?: Progress;
}

/** Takes runs from the request, through the queue, to the store. */
export class Runs {
  readonly #active = new Map<string, Active>();
  /** Endings that the disk had no room for, which are offered to it again and again. */
  readonly #unsaved = new Map<string, Ending>();
  #retry?: ReturnType<typeof setTimeout>;

  constructor(
    readonly store: RunStore,
    private readonly uploads: Uploads,
    private readonly queue: JobQueue,
  ) {
    for (const { id } of store.list().filter(isUnfinished)) {
      const error = "The server stopped before this run ended.";
      this.#unsaved.set(id, { status: "interrupted", error, seconds: null, curve: [] });
    }
    this.#save();
  }

  start(request: RunRequest, name?: string): LiveRun {
    const uploads = uploadsOf(request);
    for (const upload of Object.values(uploads)) this.uploads.get(upload);
    this.#anchorOf(request);
    this.queue.checkRoom();
    name ??= unusedName(defaultName(request, this.uploads), this.list());
    const id = this.store.add(name, request, uploads);
    this.#perform(id, request);
    return this.get(id);
  }

  /** Starts a run, unless the same request is under way or has succeeded. */
  startOnce(request: RunRequest, name?: string): Run {
    const isSame = (run: Run): boolean =>
      (run.status === "done" || isUnfinished(run)) && isDeepStrictEqual(run.request, request);
    return this.list().find(isSame) ?? this.start(request, name);
  }

  /** Newest first. */
  list(): Run[] {
    return this.store.list().map((run) => this.#asEnded(run));
  }

  get(id: string): LiveRun {
    const active = this.#active.get(id);
    const curve = active?.curve.points ?? this.store.curve(id);
    return { ...this.#asEnded(this.store.get(id)), progress: active?.progress ?? null, curve };
  }

  cancel(id: string): void {
    const { status } = this.get(id);
    if (!this.#active.has(id)) throw new Refusal(409, `This run has ended already: ${status}.`);
    this.#end(id, { status: "cancelled" });
  }

  /** Also removes its uploads, unless another run uses them. */
  remove(id: string): void {
    const { request } = this.store.get(id);
    this.#end(id, { status: "cancelled" });
    this.store.remove(id);
    this.#unsaved.delete(id);
    for (const upload of Object.values(uploadsOf(request))) this.uploads.removeIfUnused(upload);
  }

  areSaved(): boolean {
    return this.#unsaved.size === 0;
  }

  close(): void {
    clearTimeout(this.#retry);
  }

  async #perform(id: string, request: RunRequest): Promise<void> {
    const active: Active = { controller: new AbortController(), curve: new Curve() };
    this.#active.set(id, active);
    try {
      const output = await this.queue.run("run", async () => {
        active.startedAt = performance.now();
        this.store.markRunning(id);
        const anchor = this.#anchorOf(request);
        return { request, files: await filesFor(request, this.uploads), anchor };
      }, {
        signal: active.controller.signal,
        onProgress(progress): void {
          active.progress = progress;
          active.curve.add(progress);
        },
      });
      this.#end(id, { status: "done", ...output });
    } catch (error) {
      if ((error as Error).name === "AbortError") return; // It was cancelled, or the server is stopping.
      if (isDiskFault(error)) return this.#end(id, { status: "failed", error: NO_ROOM });
      if (!(error instanceof InputError)) console.error(error);
      this.#end(id, { status: "failed", error: inFields(error as Error) });
    }
  }

  #anchorOf(request: RunRequest): Uint8Array | undefined {
    if (request.kind !== "fit" || request.anchor === undefined) return undefined;
    if (!this.store.has(request.anchor)) {
      const cause = `There is no run "${request.anchor}" to share the scale of.`;
      throw new Refusal(404, `${cause} It may have been deleted: choose another, or none.`);
    }
    return this.store.file(request.anchor, "model");
  }

  #end(id: string, ending: Omit<Ending, "seconds" | "curve">): void {
    const active = this.#active.get(id);
    if (active === undefined) return;
    const { startedAt, curve, controller } = active;
    const seconds = startedAt === undefined
      ? null
      : Math.round(performance.now() - startedAt) / 1000;
    this.#unsaved.set(id, { ...ending, seconds, curve: curve.points });
    this.#active.delete(id);
    controller.abort();
    this.#save();
  }

  #save(): void {
    clearTimeout(this.#retry);
    for (const [id, ending] of this.#unsaved) {
      unlessFull(() => {
        this.store.end(id, ending);
        this.#unsaved.delete(id);
      });
    }
    if (!this.areSaved()) this.#retry = setTimeout(() => this.#save(), RETRY_MS);
  }

  /** The store takes a run for unfinished until its ending is saved. */
  #asEnded(run: Run): Run {
    const ending = this.#unsaved.get(run.id);
    if (ending === undefined) return run;
    const { status, seconds, error = null } = ending;
    return {
      ...run,
      seconds,
      ...status === "done" ? { status: "failed", error: HELD } : { status, error },
    };
  }
}
