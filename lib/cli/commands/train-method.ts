// Which method `train` fits with, and the file as that method reads it.
import { plainPractice } from "../../attempts/plain-practice.ts";
import type { ReadResult } from "../../attempts/reading.ts";
import { DEFAULT_METHOD, isLearning, type Method } from "../../models/methods.ts";
import type { SkillModel } from "../../models/model.ts";
import { FIT_SETTINGS } from "../../settings/fitting.ts";
import { appliesTo, type Setting } from "../../settings/setting.ts";
import { loadAnswersFor } from "../model.ts";
import { holdIfPiped, loadResponses } from "../reading.ts";

const FOR_PRACTICE = "tracing";
/** Any method takes these, but only a test has a use for them. */
const FOR_TESTS = ["qFromFile", "referenceGroup", "frequencyColumn"];

type Flags = NonNullable<Parameters<typeof loadAnswersFor>[2]> & {
  readonly method?: Method;
  readonly compare?: readonly Method[];
};

/** `why` says why a file is traced that nobody asked to trace. */
export async function chooseMethod(
  paths: readonly string[],
  flags: Flags,
  anchor?: SkillModel,
): Promise<{ method: Method; read: ReadResult; why?: string }> {
  const readFor = (method: Method): Promise<ReadResult> =>
    loadAnswersFor({ method, responses: anchor?.responses }, paths, flags);
  const asked = flags.method ?? anchor?.method ?? impliedBy(flags);
  if (asked) return { method: asked, read: await readFor(asked) };
  for (const path of paths) await holdIfPiped(path);
  let first: ReadResult | undefined = await loadResponses(paths, flags, {
    overTimeIfPractice: true,
  });
  const practice = await plainPractice(first, () => {
    // Two readings of a large log would not fit in memory together.
    first = undefined;
    return readFor(FOR_PRACTICE);
  });
  if (!practice) return { method: DEFAULT_METHOD, read: first ?? await readFor(DEFAULT_METHOD) };
  const why = `This is practice, as ${practice.reason}, so it is traced. ` +
    `For a test, add --method ${DEFAULT_METHOD}.`;
  return { method: FOR_PRACTICE, read: practice.read, why };
}

function impliedBy(flags: Flags): Method | undefined {
  const [rival] = flags.compare ?? [];
  if (rival) return isLearning({ method: rival }) ? FOR_PRACTICE : DEFAULT_METHOD;
  const settings: Partial<Record<string, Setting>> = FIT_SETTINGS;
  const isForTests = Object.entries(flags).some(([name, value]) =>
    value &&
    (FOR_TESTS.includes(name) || settings[name] && !appliesTo(settings[name], FOR_PRACTICE))
  );
  const dropsRepeats = flags.attempt !== undefined && flags.attempt !== "all";
  return isForTests || dropsRepeats ? DEFAULT_METHOD : undefined;
}
