// How routes reach a finished run's results. The model itself is opened only in jobs.
import type { Analysis } from "../../analysis/analyse.ts";
import type { TableOptions } from "../../analysis/tables.ts";
import { REVIEW_SETTINGS } from "../../settings/review.ts";
import { parseTyped } from "../../settings/setting.ts";
import { quoted } from "../../text/wording.ts";
import type { Context, Handlers } from "../context.ts";
import { download, Refusal } from "../http.ts";
import type { JobInput, JobName, JobResult } from "../jobs/jobs.ts";
import { unlessFull } from "../store/room.ts";
import { fileNameOf } from "./inputs.ts";
import type { Named } from "./search.ts";
import { ANALYSIS_FILE, cutOf, parseFile, type Run } from "./types.ts";

export interface Results {
  readonly run: Run;
  readonly analysis: Analysis;
}

export interface Listing extends Results {
  readonly search: string;
  /** The first few that match the search, of those that the analysis leaves out. */
  readonly unlisted: readonly Named[];
}

export type WithDetails<Details> = Results & { readonly details: Details };

/** Runs a job on a run's model, and gives it up if the caller does. */
export function askModel<Name extends JobName>(
  ctx: Context,
  job: Name,
  question: Omit<JobInput<Name>, "model">,
  id: string = ctx.params.id,
): Promise<JobResult<Name>> {
  const { queues, runs } = ctx.state.services;
  const input = () => ({ ...question, modelFile: runs.store.file(id, "model") }) as never;
  return queues.requests.run(job, input, { signal: ctx.req.signal });
}

export async function analysisJson(ctx: Context, id: string = ctx.params.id): Promise<Uint8Array> {
  const { store } = ctx.state.services.runs;
  if (store.hasFile(id, ANALYSIS_FILE)) return store.file(id, ANALYSIS_FILE);
  const files = await askModel(ctx, "analyse", { cut: cutOf(store.get(id)) }, id);
  unlessFull(() => store.putFiles(id, files));
  return files[ANALYSIS_FILE]!;
}

/** The same on the date that the address asks about, if it does. That one is not stored. */
export async function datedAnalysisJson(ctx: Context): Promise<Uint8Array> {
  const date = dateIn(ctx);
  if (date === undefined) return analysisJson(ctx);
  return (await askModel(ctx, "analyse", { date }))[ANALYSIS_FILE]!;
}

export async function resultsOf(ctx: Context, id: string): Promise<Results> {
  const run = ctx.state.services.runs.store.get(id);
  return { run, analysis: parseFile(await analysisJson(ctx, id)) };
}

/** Also titles the page: `subject`, then the run's name. */
export async function loadResults(ctx: Context, subject?: string): Promise<Results> {
  const results = await resultsOf(ctx, ctx.params.id);
  ctx.state.title = [subject, results.run.name].filter(Boolean).join(" · ");
  return results;
}

/** The handler of a page that needs the results alone. */
export function resultsPage(subject: string): Handlers<Results> {
  return { GET: async (ctx) => ({ data: await loadResults(ctx, subject) }) };
}

/** For the page that lists students or items. A search reaches beyond a sample. */
export async function loadListing(ctx: Context, kind: "student" | "item"): Promise<Listing> {
  const results = await loadResults(ctx, kind === "student" ? "Students" : "Items");
  const search = ctx.url.searchParams.get("search")?.trim() ?? "";
  const listed = results.analysis[`${kind}s`].map(({ id }) => id);
  const isSample = listed.length < results.analysis.counts[`${kind}s`];
  const unlisted = search && isSample ? await askModel(ctx, "find", { kind, search, listed }) : [];
  return { ...results, search, unlisted };
}

/** The handler of the page of the student or item that the address names. */
export function detailsPage<Details>(kind: "student" | "item"): Handlers<WithDetails<Details>> {
  return {
    async GET(ctx) {
      const id = ctx.url.searchParams.get("id") ?? "";
      const results = await loadResults(ctx, id);
      const listed = results.analysis[`${kind}s`].find((summary) => summary.id === id);
      const question = { id, listed, cut: cutOf(results.run), date: dateIn(ctx) };
      const details = await askModel(ctx, kind, question) as Details | undefined;
      if (details === undefined) throw new Refusal(404, `This run has no ${kind} ${quoted(id)}.`);
      return { data: { ...results, details } };
    },
  };
}

/** The day that an address asks about, for a model of learning. */
export function dateIn({ url }: Context): string | undefined {
  return url.searchParams.get("date")?.trim() || undefined;
}

/** An address may ask for tables at another cut or mastery than the run's own. */
export function tableOptions(ctx: Context, run: Run): TableOptions {
  const [cut, mastery] = ["cut", "mastery"].map((name) => ctx.url.searchParams.get(name));
  return {
    cut: cut === null ? cutOf(run) : parseTyped("cut", REVIEW_SETTINGS.cut, cut),
    mastery: mastery === null ? undefined : parseTyped("mastery", REVIEW_SETTINGS.mastery, mastery),
    date: dateIn(ctx),
  };
}

/** The handler that sends one of a run's stored files as it is. */
export function storedFile(file: "model" | "result", ending: string, type: string): Handlers {
  return {
    GET({ state: { services: { runs: { store } } }, params: { id } }) {
      return download(store.file(id, file), type, fileNameOf(store.get(id), ending));
    },
  };
}
