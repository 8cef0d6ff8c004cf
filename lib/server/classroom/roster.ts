// Classes and learners as the server holds them in memory. The database has the last word: each
// change is stored first, and a history is read from it when it is first needed.
import { type Attempt, History } from "../../classroom/history.ts";
import type { Profile, Profiler } from "../../classroom/profile.ts";
import { suggest, type Suggestion } from "../../classroom/suggestion.ts";
import type { ProfiledLearner } from "../../classroom/summary.ts";
import type { JobQueue } from "../jobs/queue.ts";
import type { AttemptStore } from "../store/attempts.ts";
import type { ClassRecord, LearnerRecord } from "../store/classes.ts";
import { ClassModel } from "./class-model.ts";
import { mapInSlices } from "./slices.ts";

export class Class {
  readonly learners = new Map<number, Learner>();
  readonly model: ClassModel;

  constructor(public record: ClassRecord, queue: JobQueue) {
    const histories = (): Promise<History[]> =>
      mapInSlices(this.learners.values(), (learner) => learner.history);
    this.model = new ClassModel(queue, histories);
  }
}

export class Learner implements ProfiledLearner {
  #history?: History;
  #cached?: { profiler: Profiler; responses: number; profile: Profile };

  constructor(
    public record: LearnerRecord,
    readonly group: Class,
    private readonly attempts: AttemptStore,
  ) {}

  get id(): number {
    return this.record.id;
  }

  get name(): string {
    return this.record.name;
  }

  get history(): History {
    if (this.#history) return this.#history;
    const history = new History();
    for (const attempt of this.attempts.ofLearner(this.id)) history.add(attempt);
    return this.#history = history;
  }

  get profile(): Profile {
    const { profiler } = this.group.model;
    const responses = this.history.responses.length;
    if (this.#cached?.profiler !== profiler || this.#cached.responses !== responses) {
      this.#cached = { profiler, responses, profile: profiler.profile(this.history) };
    }
    return this.#cached.profile;
  }

  get suggestion(): Suggestion {
    return suggest(this.history, this.profile, this.group.record.lessons ?? undefined);
  }

  /** Takes note of an attempt that has just been stored. */
  note(attempt: Attempt): void {
    this.#history?.add(attempt);
    if (attempt.number === 1) this.group.model.noteResponse();
  }
}
