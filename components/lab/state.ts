import { batch, computed, effect, signal } from "@preact/signals";
import type { Confusion } from "../../lib/bayes/confusion.ts";
import {
  type Choices,
  type Experiment,
  fromQuery,
  invalidParameters,
  START,
} from "../../lib/bayes/lab/choices.ts";
import type { TextSource } from "../../lib/bayes/lab/open.ts";
import type {
  Inspection,
  Overview,
  Picked,
  Scored,
  TunerResults,
  Workbench,
} from "../../lib/bayes/lab/workbench.ts";
import { type Cloud, confusionOf, type Rule } from "../../lib/bayes/rule.ts";
import { inFields } from "../../lib/settings/fields.ts";
import { listed, quoted } from "../../lib/text/wording.ts";
import { spawnWorker, type WorkerHandle } from "../../lib/wasm/worker.ts";

/** An object in a worker, whose methods answer later. */
type Remote<T> = {
  [Name in keyof T]: T[Name] extends (...args: infer Args) => infer Reply
    ? (...args: Args) => Promise<Awaited<Reply>>
    : never;
};

export interface Session {
  readonly source: TextSource;
  readonly overview: Overview;
  readonly bench: Remote<Workbench>;
  readonly worker: WorkerHandle<unknown, unknown>;
}

export interface Revealed {
  readonly choices: Choices;
  readonly cloud: Cloud;
  /** For the visitor's choices, then the tuner's line, then its full pick. */
  readonly confusions: readonly Confusion[];
}

/** What the lab shows. Points come from a worker; moving the line needs no trip there. */
export class LabState {
  readonly session = signal<Session | undefined>(undefined);
  /** The name of the texts being read. */
  readonly opening = signal<string | undefined>(undefined);
  readonly readingProblem = signal<string | undefined>(undefined);
  readonly problem = signal<string | undefined>(undefined);

  /** What the address asked for and did not get. */
  readonly notes = signal<readonly string[]>([]);

  readonly experiment = signal<Experiment>(START);
  readonly rule = signal<Rule>(START.rule);
  readonly choices = computed((): Choices => ({ ...this.experiment.value, rule: this.rule.value }));
  readonly flat = signal(false);
  readonly picked = signal<Picked | undefined>(undefined);
  readonly comparing = signal(false);
  readonly looksAtTest = signal(0);

  readonly scored = signal<Scored | undefined>(undefined);
  /** Whether the plots still show earlier settings. The worker's reply holds a copy of them. */
  readonly behind = computed(() =>
    JSON.stringify(this.scored.value?.experiment) !== JSON.stringify(this.experiment.value)
  );
  readonly inspection = signal<Inspection | undefined>(undefined);
  readonly tunerResults = signal<TunerResults | undefined>(undefined);
  readonly #revealed = signal<Revealed | undefined>(undefined);
  /** The test split hides again at any change, so that nobody tunes on it by accident. */
  readonly revealed = computed(() => {
    const revealed = this.#revealed.value;
    return revealed?.choices === this.choices.value ? revealed : undefined;
  });
  readonly confusions = computed(() => {
    const { scored: { value: scored }, rule: { value: rule } } = this;
    return scored && {
      training: confusionOf(scored.training, rule),
      validation: confusionOf(scored.validation, rule),
    };
  });

  #revealing?: Choices;
  /** As the visitor set them. A rare class gets fewer, and the next class these again. */
  #wantedFolds = START.folds;

  constructor(query: string) {
    this.start(fromQuery(query));
    this.flat.value = new URLSearchParams(query).has("flat");
    const invalid = invalidParameters(query);
    if (invalid.length === 0) return;
    this.notes.value = [`These parts of the address could not be used: ${listed(invalid)}.`];
  }

  start(choices: Choices): void {
    this.#wantedFolds = choices.folds;
    this.choose(choices);
  }

  chooseFolds(folds: number): void {
    this.start({ ...this.choices.value, folds });
  }

  choose({ rule, ...experiment }: Choices): void {
    batch(() => {
      this.experiment.value = experiment;
      this.rule.value = rule;
    });
  }

  /** Each corpus gets a worker of its own, so a file that cannot be read costs nothing. */
  async open(source: TextSource): Promise<void> {
    this.opening.value = source.name;
    this.readingProblem.value = undefined;
    const worker = await spawnWorker(new URL("/built/workers/lab.js", location.href));
    const bench = new Proxy({} as Remote<Workbench>, {
      get: (_, method) => (...args: unknown[]) => worker.call([method, args]),
    });
    try {
      this.#begin({ source, overview: await worker.call(source) as Overview, bench, worker });
    } catch (error) {
      worker.terminate();
      this.readingProblem.value = (error as Error).name === "WorkerError"
        ? "The lab could not start. Reload the page."
        : inFields(error as Error);
    } finally {
      this.opening.value = undefined;
    }
  }

  /** Turns to another class, with no more folds than it has examples. */
  chooseCategory(name: string): void {
    const { categories, texts } = this.session.value!.overview;
    const { name: category, examples } = categories.find((entry) => entry.name === name) ??
      categories[0];
    const folds = Math.max(2, Math.min(this.#wantedFolds, examples, texts.train - examples));
    batch(() => {
      this.experiment.value = { ...this.experiment.value, category, folds };
      this.picked.value = this.tunerResults.value = undefined;
      this.comparing.value = false;
      this.looksAtTest.value = 0;
    });
  }

  /** Shows what went wrong, unless the texts that it was about have been replaced meanwhile. */
  async attempt(work: (bench: Remote<Workbench>) => Promise<void>): Promise<void> {
    const session = this.session.value!;
    await work(session.bench).catch((error: Error) => {
      if (session === this.session.value) this.problem.value = error.message;
    });
  }

  async reveal(): Promise<void> {
    const choices = this.choices.value;
    this.comparing.value = true;
    // A second click on the same choices is no second look.
    if (choices === this.#revealing) return;
    this.#revealing = choices;
    await this.attempt(async (bench) => {
      const { line, tuned } = await bench.tunerResults(this.experiment.value, choices.rule.kind);
      const candidates = [choices, line.choices, tuned.choices];
      const clouds = await Promise.all(candidates.map((candidate) => bench.test(candidate)));
      const confusions = clouds.map((cloud, at) => confusionOf(cloud, candidates[at].rule));
      batch(() => {
        this.#revealed.value = { choices, cloud: clouds[0], confusions };
        this.looksAtTest.value++;
      });
    });
  }

  /** Keeps the worker's results in step with the choices. Returns a function that stops this. */
  follow(): () => void {
    const kind = computed(() => this.rule.value.kind);
    const stops = [
      this.#keepCurrent(this.scored, (bench) => {
        const experiment = this.experiment.value;
        return () => bench.score(experiment);
      }),
      this.#keepCurrent(this.tunerResults, (bench) => {
        const asked = [this.experiment.value, kind.value] as const;
        return this.comparing.value ? () => bench.tunerResults(...asked) : undefined;
      }),
      this.#keepCurrent(this.inspection, (bench) => {
        const picked = this.picked.value;
        if (!picked || (picked.plot === "test" && !this.revealed.value)) return undefined;
        const choices = this.choices.value;
        return () => bench.inspect(choices, picked);
      }),
    ];
    return () => stops.forEach((stop) => stop());
  }

  #begin(session: Session): void {
    const previous = this.session.value;
    previous?.worker.terminate();
    batch(() => {
      // The address describes the first corpus to be opened, and no later one.
      if (previous || session.source.kind !== "reuters") {
        this.start(START);
        this.notes.value = [];
      }
      const asked = this.experiment.value.category;
      this.session.value = session;
      this.scored.value = undefined;
      this.chooseCategory(asked);
      const { category } = this.experiment.value;
      if (asked === category || asked === START.category) return;
      const note = `The lab has no class ${quoted(asked)}, so it opened ${quoted(category)}.`;
      this.notes.value = [...this.notes.value, note];
    });
  }

  /**
   * Fills `target` from the request that `plan` makes, again whenever a signal that it read
   * changes. One request runs at a time and only the latest waits, so a fast drag builds no queue.
   */
  #keepCurrent<T>(
    target: { value: T | undefined },
    plan: (bench: Remote<Workbench>) => (() => Promise<T>) | undefined,
  ): () => void {
    let latest: (() => Promise<T>) | undefined;
    let busyWith: Session | undefined;
    const run = async (session: Session, request: () => Promise<T>): Promise<void> => {
      busyWith = session;
      let error: Error | undefined;
      const result = await request().catch((thrown) => void (error = thrown));
      if (session !== this.session.peek()) return;
      busyWith = undefined;
      if (latest === undefined) return;
      if (latest !== request) run(session, latest);
      batch(() => {
        target.value = result;
        if (error || target === this.scored) this.problem.value = error?.message;
      });
    };
    return effect(() => {
      const session = this.session.value;
      latest = session && plan(session.bench);
      if (!session || !latest) target.value = undefined;
      else if (busyWith !== session) run(session, latest);
    });
  }
}
