import { SETTING_FILES } from "../../attempts/setting-files.ts";
import type { NamedFile } from "../store/uploads.ts";

export function readSetting(
  { setting, file }: { setting: string; file: NamedFile },
): Promise<unknown> {
  return SETTING_FILES[setting](file.content, { name: file.name });
}
