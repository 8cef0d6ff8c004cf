// What the commands on a server's data share.

import process from "node:process";
import { DEFAULT_SETTINGS } from "../server/settings.ts";
import type { Settings } from "../settings/setting.ts";
import { text } from "../settings/values.ts";
import { InputError } from "../text/errors.ts";
import { userPath } from "./files.ts";

export const DATA_FLAGS = {
  data: { value: text("DIR"), help: "The server's data folder", usual: DEFAULT_SETTINGS.data },
} satisfies Settings;

/** Call it before importing the store, which other runtimes cannot load. */
export function dataFolder(command: string, flags: { data?: string }): string {
  if (process.versions.deno !== undefined) return userPath(flags.data ?? DEFAULT_SETTINGS.data);
  throw new InputError(
    `The web app needs Deno. Run: npx -y deno@2.9.6 run -A "${process.argv[1]}" ${command} …`,
  );
}
