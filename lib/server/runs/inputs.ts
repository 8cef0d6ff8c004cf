import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DATA_SETS_FOLDER } from "../paths.ts";
import type { NamedFile, Uploads } from "../store/uploads.ts";
import type { DataSource, QSource, RunRequest } from "./request.ts";
import type { Run } from "./types.ts";

/** The files that a job is handed, since it can open none itself. */
export interface InputFiles {
  readonly data?: NamedFile;
  readonly q?: NamedFile;
}

interface Inputs {
  readonly data?: DataSource;
  readonly q?: QSource;
  readonly kind?: RunRequest["kind"];
}

const NUMBERED = / \(\d+\)$/;
/** Leaves room for the number within a name's 200 characters. */
const LONGEST_STEM = 190;

export function uploadsOf({ data, q }: Inputs): { data?: string; q?: string } {
  return {
    ...data && "upload" in data && { data: data.upload },
    ...typeof q === "object" && { q: q.upload },
  };
}

function exampleOf({ data }: Inputs): string | undefined {
  return data && "example" in data ? data.example : undefined;
}

export function isSimulated(inputs: Inputs): boolean {
  return exampleOf(inputs) === "simulated-learners" || "synthetic" in (inputs.data ?? {});
}

export async function filesFor(inputs: Inputs, uploads: Uploads): Promise<InputFiles> {
  const { data, q } = uploadsOf(inputs);
  const example = exampleOf(inputs) === "fraction-subtraction" ? "fraction-subtraction" : undefined;
  return {
    data: data ? await uploads.readInParts(data) : example && bundled(`${example}.csv`),
    q: q ? uploads.file(q) : example && bundled(`${example}-q.csv`),
  };
}

export function defaultName(request: RunRequest, uploads: Uploads): string {
  if (request.kind === "reproduce") return "The paper's experiments";
  const name = dataName(request.data, uploads);
  return request.kind === "dimensions" ? `How many skills: ${name}` : name;
}

/** The name that a user gave a run. One made from its data must not pass on to other data. */
export function givenName(
  { name, request }: Pick<Run, "name" | "request">,
  uploads: Uploads,
): string | undefined {
  const isDefault = [name, name.replace(NUMBERED, "")].includes(defaultName(request, uploads));
  return isDefault ? undefined : name;
}

/** The name, or failing that the first of "name (2)", "name (3)" and so on that no run has. */
export function unusedName(name: string, runs: readonly Run[]): string {
  const taken = new Set(runs.map((run) => run.name));
  const stem = name.replace(NUMBERED, "").slice(0, LONGEST_STEM);
  for (let number = 2; taken.has(name); number++) name = `${stem} (${number})`;
  return name;
}

export function dataName(data: DataSource, uploads: Uploads): string {
  if ("upload" in data) return uploads.get(data.upload).name;
  if ("synthetic" in data) return `Synthetic set ${data.synthetic}`;
  return isSimulated({ data }) ? "Simulated learners" : "Fraction subtraction";
}

function bundled(name: string): NamedFile {
  return { name, content: readFileSync(join(DATA_SETS_FOLDER, name)) };
}

/** What to call a run's download: "quiz.csv" and "-items.csv" give "quiz-items.csv". */
export function fileNameOf(run: { name: string }, ending: string): string {
  return run.name.replace(/(\.(csv|tsv|txt|xlsx|json\w*|gz|zip))+(?=( \(\d+\))?$)/i, "") + ending;
}
