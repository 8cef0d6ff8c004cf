import { existsSync } from "node:fs";
import { join } from "node:path";
import { userPath, writeAtomically } from "../files.ts";
import { checkOutput, matchedBy } from "../replacing.ts";
import { streamText } from "../stream-text.ts";

const DESIGN_FILE = "design.json";

/** The headings and the first student that any generator writes. */
const SIMULATED = /^student,item,(correct\ns\d+|skills,correct(,time)?\nSimulated 1),/;

export interface Destination {
  readonly out?: string;
  /** The truth's folder. */
  readonly truth?: string;
  readonly force?: boolean;
}

/** Writes the answers, and the truth if it has a folder. Nothing is written unless all can be. */
export async function writeSimulation(
  { out, truth: folder, force }: Destination,
  files: { answers: Iterable<string>; truth: Record<string, Iterable<string>>; design: object },
  signal: AbortSignal,
): Promise<void> {
  const hasTruth = (): boolean =>
    folder !== undefined && existsSync(userPath(join(folder, DESIGN_FILE)));
  const truth = folder === undefined ? [] : Object.entries(files.truth)
    .map(([name, lines]) => [join(folder, `${name}.csv`), lines] as const);
  if (out !== undefined) {
    const recognises = (start: string): boolean => hasTruth() && SIMULATED.test(start);
    await checkOutput(out, { name: "a simulation with its truth beside it", recognises }, {
      force,
    });
  }
  const name = "part of a simulation's truth";
  for (const [path] of truth) await checkOutput(path, { name, recognises: hasTruth }, { force });
  const design = folder && join(folder, DESIGN_FILE);
  if (design) await checkOutput(design, matchedBy(name, /^\{.*"seed":\d+.*\}\n$/), { force });

  await streamText(out, files.answers, signal);
  for (const [path, lines] of truth) await streamText(path, lines, signal);
  if (design) await writeAtomically(design, `${JSON.stringify(files.design)}\n`);
}
