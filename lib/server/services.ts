import { join } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { InputError } from "../errors.ts";
import { randomSecret } from "./secrets.ts";
import type { Settings } from "./settings.ts";
import { openDatabase } from "./store/database.ts";

/** What lives as long as the server. Routes find it in `ctx.state.services`. */
export interface Services {
  readonly settings: Settings;
  readonly ownerToken: string;
  readonly database: DatabaseSync;
  close(): void;
}

export function openServices(settings: Settings): Services {
  const lock = lockFolder(settings.data);
  const database = openDatabase(join(settings.data, "skillspace.db"));
  return {
    settings,
    ownerToken: Deno.env.get("SKILLSPACE_TOKEN") || randomSecret(),
    database,
    close(): void {
      database.close();
      lock.close();
    },
  };
}

/** A second server would take the first one's work for cut off. The lock dies with the process. */
function lockFolder(folder: string): Deno.FsFile {
  const lock = Deno.openSync(join(folder, "server.lock"), { create: true, write: true });
  if (lock.tryLockSync(true)) return lock;
  throw new InputError(`Another server is using "${folder}". Stop it, or choose another --data.`);
}
