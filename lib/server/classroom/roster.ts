// Classes and learners as the server holds them in memory. Each change is stored first, and a
// history is read from the database when it is first needed.

import { Curriculum } from "../../classroom/curriculum.ts";
import { type Attempt, History, SOLUTION_MS } from "../../classroom/history.ts";
import { Profile, Profiler, type Suggestion } from "../../classroom/profile.ts";
import type { ProfiledLearner } from "../../classroom/summary.ts";
import type { LearningModel } from "../../models/model.ts";
import type { Banks } from "../banks/banks.ts";
import type { JobQueue } from "../jobs/queue.ts";
import type { AttemptStore, ShownSolution } from "../store/attempts.ts";
import type { ClassRecord, ClassStore, LearnerRecord } from "../store/classes.ts";
import { ClassModel } from "./class-model.ts";
import { nameKey } from "./names.ts";
import { SkillProposals } from "./skill-proposals.ts";
import { mapInSlices } from "../../classroom/slices.ts";

export class Class {
  readonly learners = new Map<number, Learner>();
  readonly model: ClassModel;
  readonly proposals: SkillProposals;
  #curriculum?: Curriculum;
  #cached?: { fitted?: LearningModel; profiler: Profiler };

  constructor(
    public record: ClassRecord,
    private readonly banks: Banks,
    store: ClassStore,
    queue: JobQueue,
  ) {
    this.proposals = new SkillProposals(queue);
    this.model = new ClassModel(queue, {
      histories: () => this.mapLearners(({ history }) => history),
      load: () => store.fit(record.id),
      save: (fit) => store.saveFit(record.id, fit),
    });
  }

  get curriculum(): Curriculum {
    return this.#curriculum ??= this.#newCurriculum();
  }

  /** To how many of its first sections suggestions keep. If those are all deleted, to the next. */
  get lessons(): number | null {
    const { taught } = this.record;
    return taught &&
      Math.max(1, this.curriculum.syllabus.filter(({ id }) => taught.includes(id)).length);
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

  /** After an edit that leaves the Q-matrix alone, only those who met the question are read again. */
  noteNewBanks(): void {
    const edited = this.#curriculum?.takeEdits(this.#newCurriculum());
    if (!edited) this.#curriculum = undefined;
    for (const learner of this.learners.values()) learner.forgetHistory(edited);
    this.model.noteChange();
  }

  /** Works in slices, and starts again if a bank changes meanwhile. */
  async mapLearners<T>(work: (learner: Learner) => T): Promise<T[]> {
    const { exercises } = this.curriculum;
    const results = await mapInSlices(this.learners.values(), work);
    return exercises === this.curriculum.exercises ? results : this.mapLearners(work);
  }

  #newCurriculum(): Curriculum {
    const { banks, taught } = this.record;
    return new Curriculum(banks.map((id) => this.banks.get(id)), taught ?? []);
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
    if (this.#history) return this.#history;
    const history = new History(this.group.curriculum);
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
    const { curriculum, lessons, now } = this.group;
    const without = (items: number[], ids: Set<string>): number[] =>
      ids.size === 0 ? items : items.filter((item) => !ids.has(curriculum.itemIds[item]));
    const taught = curriculum.taught(lessons);
    const shown = this.#solutionsShown().map(({ exercise }) => exercise);
    const fresh = without(taught, new Set(shown));
    const open = fresh.length > 0 ? fresh : taught;
    const left = without(open, this.skipped);
    if (left.length === 0) this.skipped.clear();
    return this.profile.suggest(left.length > 0 ? left : open, now);
  }

  /** For how many more milliseconds an answer to this exercise could be copied from its solution. */
  solutionWait(id: string, version?: number): number {
    const exercise = this.group.curriculum.exercise(id)!;
    const passes = (shown: ShownSolution): boolean => {
      const { answer } = exercise.draw(shown.version, 1).solution();
      return exercise.draw(version ?? exercise.version, 1).grade(answer).outcome === "correct";
    };
    const times = this.#solutionsShown().filter((shown) => shown.exercise === id)
      .filter((shown) => shown.version === (version ?? exercise.version) || passes(shown))
      .map(({ at }) => at);
    return Math.max(0, Math.max(...times) + SOLUTION_MS - Date.now());
  }

  /** Those of the last hour, of questions that never vary. */
  #solutionsShown(): ShownSolution[] {
    const { curriculum } = this.group;
    if (!curriculum.hasFixed) return [];
    return this.attempts.solutionsShown(this.id, Date.now() - SOLUTION_MS)
      .filter(({ exercise }) => curriculum.exercise(exercise)?.fixed);
  }

  /** With `items`, only if they have met one of those. */
  forgetHistory(items?: readonly number[]): void {
    if (items && !items.some((item) => this.#history?.hasMet(item))) return;
    this.#history = this.#profile = undefined;
  }

  /** Takes note of an attempt that has just been stored. */
  note(attempt: Attempt): void {
    this.#history?.add(attempt);
    this.skipped.clear();
    if (attempt.number === 1) this.group.model.noteChange();
  }
}
