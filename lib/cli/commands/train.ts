import { fileURLToPath } from "node:url";
import type { ReadResult } from "../../attempts/reading.ts";
import type { Attempts, QMatrix } from "../../attempts/types.ts";
import { fittedAsTest } from "../../attempts/warnings.ts";
import { encodeModel } from "../../models/file/model-file.ts";
import { type FitOptions, MOST_SKILLS } from "../../models/fit-options.ts";
import { fit } from "../../models/fit.ts";
import { compareFits, type NamedFit } from "../../models/held-out/compare.ts";
import { DEFAULT_METHOD, isLearning, type Method, METHODS } from "../../models/methods.ts";
import type { SkillModel } from "../../models/model.ts";
import { InputError } from "../../text/errors.ts";
import { choiceFlag, defineCommand, type Flags, type FlagValues, integerFlag } from "../command.ts";
import { describeComparison } from "../comparison.ts";
import { checkWritable, userPath, writeAtomically } from "../files.ts";
import { loadAnswersFor, loadModel } from "../model.ts";
import { print, printJson, warn } from "../output.ts";
import { withProgress } from "../progress.ts";
import { describeReading, loadQMatrix, READING_FLAGS } from "../reading.ts";
import { describeFit } from "./train-summary.ts";

const EXAMPLE = new URL("../../../data/fraction-subtraction.csv", import.meta.url);
const DEFAULT_OUT = "model.skillspace";

const FLAGS = {
  out: { type: "string", value: "MODEL", help: `Where to save the model (${DEFAULT_OUT})` },
  method: {
    type: "string",
    value: "NAME",
    help:
      "For a test: marginal (default), or the paper's joint. For practice: tracing, pfa, lfa or bkt",
  },
  compare: {
    type: "string",
    value: "A,B,…",
    help: "Also fit these methods, and compare them on the same held-out answers",
  },
  skills: { type: "string", value: "N|auto", help: "How many skills (auto; 3 for joint)" },
  q: { type: "string", value: "QFILE", help: "A Q-matrix, which fixes and names the skills" },
  "q-from-file": { type: "boolean", help: "Take the Q-matrix from the skills in FILE" },
  pure: { type: "boolean", help: "No slope, guess or slip: the pure MLTM" },
  anchor: {
    type: "string",
    value: "MODEL",
    help: "Hold this model's items fixed, to share its scale",
  },
  seed: { type: "string", value: "N", help: "The same seed gives the same model (1)" },
  epochs: { type: "string", value: "N", help: "The most passes over the answers in one fit" },
  batch: { type: "string", value: "N", help: "Responses a step, for joint" },
  threads: { type: "string", value: "N", help: "The most threads to use (all)" },
  json: { type: "boolean", help: "Print one JSON object" },
  ...READING_FLAGS,
} as const satisfies Flags;

export const command = defineCommand({
  arguments: ["[FILE]"],
  flags: FLAGS,
  async run([path], flags): Promise<void> {
    const { out = DEFAULT_OUT } = flags;
    const settings = settingsFrom(flags);
    const rivals = rivalsOf(settings, flags.compare);
    await checkWritable(out, [path, flags.q]);
    if (path === undefined) {
      console.error("No FILE was given, so this is the fraction-subtraction example.");
    }
    const anchor = flags.anchor === undefined ? undefined : await loadModel(flags.anchor);
    const read = await loadAnswersFor(settings, path ?? fileURLToPath(EXAMPLE), flags);
    const q = await chooseQ(read, flags);
    if (!flags.json) await print(`${describeReading(read)}\n\n`);

    const began = performance.now();
    const model = await fitShowingProgress(read.responses, { ...settings, q, anchor });
    const fitSeconds = (performance.now() - began) / 1000;
    await writeAtomically(out, encodeModel(model));

    const fits: NamedFit[] = [{ name: model.method, training: model.training }];
    for (const method of rivals) {
      const { training } = await fitShowingProgress(read.responses, { ...settings, method, q });
      fits.push({ name: method, training });
    }

    const { epochs, converged, heldOut } = model.training;
    const warnings = [...model.training.warnings, ...read.warnings];
    if (!isLearning(model)) warnings.push(...testHints(read, !q && !anchor));
    warn(warnings);
    if (!flags.json) {
      const comparison = rivals.length > 0 ? [describeComparison(fits)] : [];
      const parts = [describeFit(model, fitSeconds), ...comparison, `Saved ${userPath(out)}\n`];
      return await print(parts.join("\n\n"));
    }
    await printJson({
      method: model.method,
      students: model.responses.studentIds.length,
      items: model.responses.itemIds.length,
      responses: model.responses.correct.length,
      skills: model.skills.length,
      epochs,
      converged,
      heldOut,
      ...!isLearning(model) && { skillChoice: model.skillChoice, recurrence: model.recurrence },
      fitSeconds,
      leftOut: read.reading.leftOut,
      warnings,
      ...rivals.length > 0 && {
        comparison: {
          fits: fits.map(({ name, training }) => ({ method: name, heldOut: training.heldOut })),
          ...compareFits(fits),
        },
      },
    });
  },
});

function fitShowingProgress(responses: Attempts, options: FitOptions): Promise<SkillModel> {
  return withProgress(({ signal, show }) =>
    fit(responses, {
      ...options,
      signal,
      onProgress: ({ stage, epoch, fraction, loss }) =>
        show(fraction, `${stage}, epoch ${epoch}, loss ${loss.toFixed(4)}`),
    })
  );
}

/** What else the file could have been fitted as. */
function testHints(read: ReadResult, learnedSkills: boolean): string[] {
  const hints = fittedAsTest(read, "To follow learning, add --method tracing.");
  if (read.q && learnedSkills) {
    hints.push("The file names each item's skills. To fit those, add --q-from-file.");
  }
  return hints;
}

function rivalsOf(settings: FitOptions, list = ""): Method[] {
  const alike = METHODS.filter((method) => isLearning({ method }) === isLearning(settings));
  const rivals = list.split(",").filter(Boolean).map((name) =>
    choiceFlag("compare", name.trim(), alike)!
  );
  return [...new Set(rivals)].filter((method) => method !== (settings.method ?? DEFAULT_METHOD));
}

function settingsFrom(flags: FlagValues<typeof FLAGS>): FitOptions {
  const { skills } = flags;
  return {
    method: choiceFlag("method", flags.method, METHODS),
    skills: skills === "auto"
      ? skills
      : integerFlag("skills", skills, { min: 1, max: MOST_SKILLS }),
    seed: integerFlag("seed", flags.seed, { min: 0 }),
    epochs: integerFlag("epochs", flags.epochs, { min: 1, max: 1e6 }),
    batch: integerFlag("batch", flags.batch, { min: 1, max: 2 ** 31 }),
    threads: integerFlag("threads", flags.threads, { min: 1, max: 1024 }),
    pure: flags.pure,
  };
}

async function chooseQ(
  read: ReadResult,
  flags: FlagValues<typeof FLAGS>,
): Promise<QMatrix | undefined> {
  if (flags.q !== undefined) return await loadQMatrix(flags.q, flags);
  if (!flags["q-from-file"]) return undefined;
  if (read.q) return read.q;
  throw new InputError(
    "The file names no skills. Point to their column with --skill-column, or give --q.",
  );
}
