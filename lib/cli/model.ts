import type { ReadResult } from "../attempts/reading.ts";
import { doubtsAboutFit } from "../models/cautions.ts";
import { decodeModel } from "../models/file/model-file.ts";
import { isLearning, type Method } from "../models/methods.ts";
import type { SkillModel } from "../models/model.ts";
import { readBytes } from "./files.ts";
import { warn } from "./output.ts";
import type { loadResponses } from "./reading.ts";

export async function loadModel(path: string): Promise<SkillModel> {
  return decodeModel(await readBytes(path), `"${path}"`);
}

/** For a command whose results rest on the fit, and so need any doubt about it said first. */
export async function loadModelWithDoubts(path: string): Promise<SkillModel> {
  const model = await loadModel(path);
  warn(doubtsAboutFit(model.training));
  return model;
}

/** Reads answers as this kind of model takes them: for a model of learning, every attempt in order. */
export async function loadAnswersFor(
  model: { method?: Method } & Partial<Pick<SkillModel, "responses">>,
  path: string | readonly string[],
  flags: Parameters<typeof loadResponses>[1],
): Promise<ReadResult> {
  // Most commands on a model read no answers, and the reader takes a sixth of their start.
  const reading = await import("./reading.ts");
  return await reading.loadResponses(path, flags, {
    overTime: isLearning(model),
    earlier: model.responses,
  });
}
