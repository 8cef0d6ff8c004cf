import type { Method } from "../../models/model.ts";
import { checkSettings, type ValuesOf } from "../../settings/setting.ts";
import { type Spread, spread } from "../../statistics/comparisons.ts";

import { type RunOptions, type Submit, withPool } from "../pool.ts";
import { submitSweep, type Sweep } from "../sweep/sweep.ts";
import { type Design, paperDesign, SET_NAMES, type SetName } from "../synthetic/designs.ts";
import { simulate } from "../synthetic/simulate.ts";
import type { Picture, View } from "./picture.ts";
import { type Published, published } from "./published.ts";
import { REPRODUCED_METHODS, REPRODUCTION_SETTINGS } from "./settings.ts";
import type { Measures, Trial } from "./trial.ts";

export type ReproduceOptions = ValuesOf<typeof REPRODUCTION_SETTINGS>;

export interface EstimatorResult {
  readonly method: Method;
  /** Each measure's mean and deviation over the seeds. */
  readonly summary: Readonly<Record<keyof Measures, Spread>>;
  /** One for each seed. */
  readonly runs: readonly Measures[];
}

export interface SetResult {
  readonly name: SetName;
  readonly design: Design;
  readonly published: Published;
  /** In the order of `methods`. A quick run may stop after the first. */
  readonly estimators: readonly EstimatorResult[];
}

export interface FigureResult {
  /** Its number in the paper. */
  readonly figure: number;
  readonly set: SetName;
  readonly method: Method;
  readonly pictures: readonly Picture[];
}

/** Plain JSON, from which the page and the tables are drawn. */
export interface Reproduction {
  readonly version: 1;
  readonly quick: boolean;
  readonly paperStart: boolean;
  readonly seeds: readonly number[];
  readonly methods: readonly Method[];
  readonly sets: readonly SetResult[];
  /** Figures 3 to 5. */
  readonly figures: readonly FigureResult[];
  /** Figure 6, once for each method. */
  readonly sweeps: readonly Sweep[];
}

interface Effort {
  readonly seeds: number;
  readonly sweepRuns: number;
  readonly epochs: Partial<Record<Method, number>>;
  /** Sets with more skills than this get only the first method, which is the fastest. */
  readonly comparedSkills: number;
}

const FULL: Effort = { seeds: 5, sweepRuns: 10, epochs: {}, comparedSkills: Infinity };
const QUICK: Effort = { seeds: 1, sweepRuns: 1, epochs: { marginal: 300 }, comparedSkills: 10 };

export const PAPER_CANDIDATES = [1, 3, 5, 7, 10];

const flattened = (table: View["table"]): View[] => [
  { table, projection: "tsne" },
  { table, projection: "pca" },
];

const FIGURES: readonly { figure: number; set: SetName; size?: object; views: View[] }[] = [
  { figure: 3, set: "10a", size: { students: 100, items: 1000 }, views: flattened("students") },
  {
    figure: 4,
    set: "2q2",
    views: [{ table: "items", projection: "plain" }, { table: "students", projection: "plain" }],
  },
  { figure: 5, set: "10q3", views: flattened("items") },
];

/** Regenerates Tables 1 to 5 and Figures 3 to 6 of the skills-embeddings paper. */
export async function reproduce(
  options: ReproduceOptions & RunOptions = {},
): Promise<Reproduction> {
  checkSettings(REPRODUCTION_SETTINGS, options);
  const { quick = false, figures = true, paperStart = false, seed = 1 } = options;
  const effort = quick ? QUICK : FULL;
  const sets = SET_NAMES.filter((name) => options.sets?.includes(name) ?? true);
  const methods = REPRODUCED_METHODS.filter((name) => options.methods?.includes(name) ?? true);
  const count = options.seeds ?? effort.seeds;
  const seeds = Array.from({ length: count }, (_, at) => seed + at);
  const pictured = figures ? sets : [];

  return await withPool(options, async (submit) => {
    const plan = { methods, seeds, effort, paperStart, submit };
    const tables = Promise.all(sets.map((name) => measureSet(name, plan)));
    const pictures = drawFigures(pictured, plan);
    const sweeps = pictured.includes("5a") ? sweepFiveSkills(plan) : [];
    const results = { sets: await tables, figures: await pictures, sweeps: await sweeps };
    return { version: 1, quick, paperStart, seeds, methods, ...results };
  });
}

interface Plan {
  readonly methods: readonly Method[];
  readonly seeds: readonly number[];
  readonly effort: Effort;
  readonly paperStart: boolean;
  readonly submit: Submit;
}

async function measureSet(name: SetName, plan: Plan): Promise<SetResult> {
  const design = paperDesign(name);
  const methods = plan.methods.slice(0, design.skills > plan.effort.comparedSkills ? 1 : undefined);
  const estimators = methods.map(async (method) => {
    const runs = await Promise.all(
      plan.seeds.map((seed) =>
        plan.submit("measureTrial", { ...settingsOf(method, plan), design, seed })
      ),
    );
    return { method, summary: summarise(runs), runs };
  });
  return { name, design, published: published(name), estimators: await Promise.all(estimators) };
}

function drawFigures(sets: readonly SetName[], plan: Plan): Promise<FigureResult[]> {
  const wanted = FIGURES.filter(({ set }) => sets.includes(set));
  return Promise.all(
    wanted.flatMap(({ figure, set, size, views }) =>
      plan.methods.map(async (method) => {
        const design = { ...paperDesign(set), ...size };
        const trial = { ...settingsOf(method, plan), design, seed: plan.seeds[0] };
        const pictures = await plan.submit("pictureTrial", { ...trial, views });
        return { figure, set, method, pictures };
      })
    ),
  );
}

function sweepFiveSkills({ methods, seeds: [seed], effort, submit }: Plan): Promise<Sweep[]> {
  const { responses } = simulate("5a", seed);
  const shared = { candidates: PAPER_CANDIDATES, runs: effort.sweepRuns, seed };
  return Promise.all(
    methods.map((method) =>
      submitSweep(responses, { ...shared, method, epochs: effort.epochs[method] }, submit)
    ),
  );
}

function settingsOf(method: Method, { effort, paperStart }: Plan): Omit<Trial, "design" | "seed"> {
  return { method, paperStart, epochs: effort.epochs[method] };
}

function summarise(runs: readonly Measures[]): EstimatorResult["summary"] {
  const names = Object.keys(runs[0]) as (keyof Measures)[];
  const entries = names.map((name) => [name, spread(runs.map((run) => run[name]))]);
  return Object.fromEntries(entries);
}
