import { decodeModel } from "../skills/model-file.ts";
import type { SkillModel } from "../skills/model.ts";
import { readBytes } from "./files.ts";

export async function loadModel(path: string): Promise<SkillModel> {
  return decodeModel(await readBytes(path), `"${path}"`);
}
