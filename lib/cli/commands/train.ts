import { fileURLToPath } from "node:url";
import { mapFacts } from "../../analysis/skill-map/origin.ts";
import type { ReadResult } from "../../attempts/reading.ts";
import type { QMatrix } from "../../attempts/types.ts";
import { fittedAsTest } from "../../attempts/warnings.ts";
import { fit } from "../../fit.ts";
import type { MapOptions } from "../../maps/fit-log.ts";
import { encodeModel } from "../../models/file/model-file.ts";
import type { FitOptions } from "../../models/fit-options.ts";
import { compareFits, type NamedFit } from "../../models/held-out/compare.ts";
import { qMatrix } from "../../models/items.ts";
import { isLearning, type Method, METHODS } from "../../models/methods.ts";
import type { SkillModel, TestModel } from "../../models/model.ts";
import { sureSkills } from "../../models/skill-choice.ts";
import { type Notice, notice } from "../../notices/notice.ts";
import { noticesOf } from "../../notices/stored.ts";
import { FIT_INPUTS, FIT_SETTINGS } from "../../settings/fitting.ts";
import { READING_SETTINGS } from "../../settings/reading.ts";
import { pick, type Settings, takenBy, type ValuesOf } from "../../settings/setting.ts";
import { listOf, text, toggle } from "../../settings/values.ts";
import { InputError } from "../../text/errors.ts";
import { defineCommand, JSON_FLAG, refuseBoth, UsageError } from "../command.ts";
import { describeComparison } from "../comparison.ts";
import { userPath, writeAtomically } from "../files.ts";
import { loadModel } from "../model.ts";
import { print, printJson, warn } from "../output.ts";
import { withProgress } from "../progress.ts";
import { answerFiles, describeReading, loadQMatrix } from "../reading.ts";
import { checkOutput, FORCE_FLAG, MODEL_FILE } from "../replacing.ts";
import { describeMap } from "./train-map.ts";
import { wrongKeys } from "./train-keys.ts";
import { chooseMethod } from "./train-method.ts";
import { describeFit } from "./train-summary.ts";

const EXAMPLE = new URL("../../../data/fraction-subtraction.csv", import.meta.url);
const DEFAULT_OUT = "model.skillspace";

const FLAGS = {
  out: { value: text("MODEL"), help: "Where to save the model", usual: DEFAULT_OUT },
  force: FORCE_FLAG,
  ...FIT_SETTINGS,
  ...FIT_INPUTS,
  qFromFile: { value: toggle(), help: "Take the Q-matrix from the skills in FILE" },
  compare: {
    value: listOf(FIT_SETTINGS.method.value),
    help: "Compare with other methods, on the same held-out answers",
  },
  json: JSON_FLAG,
  ...READING_SETTINGS,
} satisfies Settings;

export const command = defineCommand({
  arguments: ["[FILE]…"],
  flags: FLAGS,
  async run(paths, flags): Promise<void> {
    const { out = DEFAULT_OUT } = flags;
    refuseBoth(flags, "q", "qFromFile");
    await checkOutput(out, MODEL_FILE, flags, [...await answerFiles(paths), flags.q]);
    if (paths.length === 0) {
      console.error("No FILE was given, so this is the fraction-subtraction example.");
      paths = [fileURLToPath(EXAMPLE)];
    }
    const anchor = flags.anchor === undefined ? undefined : await loadModel(flags.anchor);
    const { method, read, why } = await chooseMethod(paths, flags, anchor);
    if (why) console.error(why);
    const settings = { ...pick(FIT_SETTINGS, flags), method };
    const rivals = rivalsOf(settings, flags.compare);
    const q = await chooseQ(read, flags, method);
    if (!flags.json) await print(`${describeReading(read)}\n\n`);

    const fitAnswers = (options: MapOptions): Promise<SkillModel> =>
      withProgress((job) => fit(read.responses, { ...options, ...job }));
    const began = performance.now();
    const model = await fitAnswers({
      ...settings,
      q,
      anchor,
      maps: read.skillMaps,
    });
    const fitSeconds = (performance.now() - began) / 1000;
    await writeAtomically(out, encodeModel(model));

    const fits: NamedFit[] = [{ name: model.method, training: model.training }];
    for (const method of rivals) {
      // Every method gets the map that the first one found or mended.
      const map = model.map ? { q: qMatrix(model), skills: undefined, refine: false } : { q };
      const shared = pick(takenBy(FIT_SETTINGS, method), settings);
      const { training } = await fitAnswers({ ...shared, method, ...map });
      fits.push({ name: method, training });
    }

    const { epochs, converged, heldOut } = model.training;
    const notices = [...noticesOf(model.training), ...read.notices];
    if (!isLearning(model)) {
      notices.push(...wrongKeys(model, flags.key === undefined), ...testHints(read, !q && !anchor));
    }
    warn(notices);
    if (!flags.json) {
      const comparison = rivals.length > 0 ? [describeComparison(fits)] : [];
      const parts = [
        ...describeMap(model),
        describeFit(model, fitSeconds),
        ...comparison,
        `Saved ${userPath(out)}\n`,
      ];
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
      ...!isLearning(model) && structureOf(model),
      ...model.map && { map: mapFacts(model) },
      ...model.map?.found && { skillsRange: model.map.found.range },
      fitSeconds,
      leftOut: read.reading.leftOut,
      notices,
      ...rivals.length > 0 && {
        comparison: {
          fits: fits.map(({ name, training }) => ({ method: name, heldOut: training.heldOut })),
          ...compareFits(fits),
        },
      },
    });
  },
});

function structureOf(model: TestModel): object {
  const { skills, skillChoice, recurrence, neighbours } = model;
  const isSure = sureSkills(model);
  return {
    skillsRange: skillChoice?.range,
    skillChoice,
    recurrence,
    sureSkills: isSure && skills.filter((_, skill) => isSure[skill]),
    neighbours,
  };
}

/** What else the file could have been fitted as. */
function testHints(read: ReadResult, learnedSkills: boolean): Notice[] {
  const hints = fittedAsTest(read);
  if (read.q && learnedSkills) {
    const message = "The file names each item's skills. To fit those, add --q-from-file.";
    hints.push(notice("skills-unused", "warning", message));
  }
  return hints;
}

function rivalsOf(settings: FitOptions, rivals: readonly Method[] = []): Method[] {
  const alike = METHODS.filter((method) => isLearning({ method }) === isLearning(settings));
  const unlike = rivals.find((method) => !alike.includes(method));
  if (unlike) throw new UsageError(`--compare takes ${alike.join(" or ")}, not "${unlike}".`);
  return [...new Set(rivals)].filter((method) => method !== settings.method);
}

async function chooseQ(
  read: ReadResult,
  flags: ValuesOf<typeof FLAGS>,
  method: Method,
): Promise<QMatrix | undefined> {
  if (flags.q !== undefined) return await loadQMatrix(flags.q, flags);
  if (!flags.qFromFile) {
    return flags.refine && !isLearning({ method }) ? read.q : undefined;
  }
  if (read.q) return read.q;
  throw new InputError(
    "The file names no skills. Point to their column with --skill-column, or give --q.",
  );
}
