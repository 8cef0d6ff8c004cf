import { existsSync } from "node:fs";
import { join } from "node:path";
import { userPath, writeAtomically } from "../files.ts";
import { print, printJson } from "../output.ts";
import { withProgress } from "../progress.ts";
import { checkOutput, matchedBy } from "../replacing.ts";
import { streamText } from "../stream-text.ts";

const DESIGN_FILE = "design.json";

/** The headings and the first student that any generator writes. */
const SIMULATED = /^student,item,(correct\ns\d+|skills,correct(,time)?\nSimulated 1),/;

export interface Simulated {
  readonly design: { readonly students: number };
  /** CSV, as a rule a student at a time. */
  readonly answers: Iterable<string>;
  /** CSV files by name. */
  readonly truth: Record<string, Iterable<string>>;
  /** This and `summary` hold once the answers have been written. */
  readonly totals: object;
  summary(out: string): string;
  readonly truthIs: string;
}

/** Writes the answers, and the truth if it has a folder. Nothing is written unless all can be. */
export async function writeSimulation(
  files: Simulated,
  flags: { out?: string; truth?: string; force?: boolean; json?: boolean },
): Promise<void> {
  const { out, truth: folder = out?.match(/^(.*)\.csv$/i)?.[1].concat("-truth") } = flags;
  const hasTruth = (): boolean =>
    folder !== undefined && existsSync(userPath(join(folder, DESIGN_FILE)));
  const truth = folder === undefined ? [] : Object.entries(files.truth)
    .map(([name, lines]) => [join(folder, `${name}.csv`), lines] as const);
  if (out !== undefined) {
    const recognises = (start: string): boolean => hasTruth() && SIMULATED.test(start);
    await checkOutput(out, { name: "a simulation with its truth beside it", recognises }, flags);
  }
  const name = "part of a simulation's truth";
  for (const [path] of truth) await checkOutput(path, { name, recognises: hasTruth }, flags);
  const design = folder && join(folder, DESIGN_FILE);
  if (design) await checkOutput(design, matchedBy(name, /^\{.*"seed":\d+.*\}\n$/), flags);

  await withProgress(async ({ signal, onProgress }) => {
    function* shown(): Generator<string> {
      let done = 0;
      for (const piece of files.answers) {
        if (out) onProgress({ stage: "writing", fraction: done++ / files.design.students });
        yield piece;
      }
    }
    await streamText(out, shown(), signal);
    for (const [path, lines] of truth) await streamText(path, lines, signal);
    if (design) await writeAtomically(design, `${JSON.stringify(files.design)}\n`);
  });
  if (flags.json) return printJson({ ...files.design, ...files.totals, truth: folder ?? null });
  if (out === undefined) return;
  await print(`Wrote ${files.summary(out)}.\n${folder ? `${files.truthIs} in ${folder}.\n` : ""}`);
}
