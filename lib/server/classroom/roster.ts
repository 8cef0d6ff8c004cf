// Classes and learners as the server holds them in memory. Each change is stored first, and a
// history is read from the database when it is first needed.

import { Curriculum } from "../../classroom/curriculum.ts";
import { type Attempt, History } from "../../classroom/history.ts";
import { Profile, Profiler, type Suggestion } from "../../classroom/profile.ts";
import type { ProfiledLearner } from "../../classroom/summary.ts";
import type { LearningModel } from "../../models/model.ts";
import type { Banks } from "../banks/banks.ts";
import type { JobQueue } from "../jobs/queue.ts";
import type { AttemptStore } from "../store/attempts.ts";
import type { ClassRecord, ClassStore, LearnerRecord } from "../store/classes.ts";
import { ClassModel } from "./class-model.ts";
import { nameKey } from "./names.ts";
import { mapInSlices } from "./slices.ts";

export class Class {
  readonly learners = new Map<number, Learner>();
  readonly model: ClassModel;
  #curriculum?: Curriculum;
  #cached?: { fitted?: LearningModel; profiler: Profiler };

  constructor(
    public record: ClassRecord,
    private readonly banks: Banks,
    store: ClassStore,
    queue: JobQueue,
  ) {
    this.model = new ClassModel(queue, {
      histories: () => this.mapLearners(({ history }) => history),
      load: () => store.fit(record.id),
      save: (fit) => store.saveFit(record.id, fit),
    });
  }

  get curriculum(): Curriculum {
    return this.#curriculum ??= new Curriculum(this.record.banks.map((id) => this.banks.get(id)));
  }

  get profiler(): Profiler {
    const { curriculum, model: { fitted } } = this;
    if (this.#cached?.profiler.curriculum !== curriculum || this.#cached.fitted !== fitted) {
      this.#cached = { fitted, profiler: new Profiler(curriculum, fitted) };
    }
    return this.#cached.profiler;
  }

  /** A simulated class stays at the moment when it was made, in the middle of a lesson. */
  get now(): number {
    return this.record.simulated ? this.record.createdAt : Date.now();
  }

  learnerNamed(name: string): Learner | undefined {
    const key = nameKey(name);
    return this.learners.values().find((learner) => nameKey(learner.name) === key);
  }

  noteNewBanks(): void {
    this.#curriculum = undefined;
    this.model.noteChange();
  }

  /** Works in slices, and starts again if a bank changes meanwhile. */
  async mapLearners<T>(work: (learner: Learner) => T): Promise<T[]> {
    const { curriculum } = this;
    const results = await mapInSlices(this.learners.values(), work);
    return curriculum === this.curriculum ? results : this.mapLearners(work);
  }
}

export class Learner implements ProfiledLearner {
  /** The exercises that they have passed over since their last answer. */
  readonly skipped = new Set<string>();
  #history?: History;
  #profile?: Profile;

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
    const { curriculum } = this.group;
    if (this.#history?.curriculum === curriculum) return this.#history;
    const history = new History(curriculum);
    for (const attempt of this.attempts.ofLearner(this.id)) history.add(attempt);
    return this.#history = history;
  }

  get profile(): Profile {
    const { profiler } = this.group;
    if (this.#profile?.profiler !== profiler) this.#profile = new Profile(profiler, this.history);
    return this.#profile;
  }

  /** Null only where the class's banks are empty. */
  get suggestion(): Suggestion | null {
    const { curriculum, record, now } = this.group;
    const taught = curriculum.taught(record.lessons);
    const left = taught.filter((item) => !this.skipped.has(curriculum.itemIds[item]));
    if (left.length === 0) this.skipped.clear();
    return this.profile.suggest(left.length > 0 ? left : taught, now);
  }

  /** Takes note of an attempt that has just been stored. */
  note(attempt: Attempt): void {
    this.#history?.add(attempt);
    this.skipped.clear();
    if (attempt.number === 1) this.group.model.noteChange();
  }
}
