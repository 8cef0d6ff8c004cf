import { existsSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { chmod } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError } from "../../text/errors.ts";
import { defineCommand } from "../command.ts";
import { DATA_FLAGS, dataFolder } from "../data-folder.ts";
import { userPath } from "../files.ts";
import { print } from "../output.ts";
import { checkOutput, type FileKind, FORCE_FLAG } from "../replacing.ts";

/** A server's own database lacks the table of the files that go with it. */
const BACKUP_FILE: FileKind = {
  name: "a backup",
  async recognises(start, path): Promise<boolean> {
    if (!start.startsWith("SQLite format 3")) return false;
    const { DatabaseSync } = await import("node:sqlite");
    try {
      const address = `${pathToFileURL(userPath(path))}?immutable=1`;
      using database = new DatabaseSync(address, { readOnly: true });
      return Boolean(database.prepare("SELECT 1 FROM backup_files"));
    } catch {
      return false;
    }
  },
};

export const command = defineCommand({
  arguments: ["[FILE]"],
  flags: { ...DATA_FLAGS, force: FORCE_FLAG },
  async run([file = `skillspace-${new Date().toISOString().slice(0, 10)}.backup`], flags) {
    const folder = dataFolder("backup", flags);
    const { checkIntact, DATABASE_FILE, writeBackup } = await import(
      "../../server/store/backup.ts"
    );
    const target = userPath(file);
    if (!existsSync(join(folder, DATABASE_FILE))) {
      throw new InputError(
        `There is no database in "${folder}". Name the server's folder with --data.`,
      );
    }
    if (dirname(target) === folder) {
      throw new InputError(`A backup belongs outside "${folder}". Name another file.`);
    }
    await checkOutput(file, BACKUP_FILE, flags);
    // An earlier backup of this name is replaced only by one that has been checked.
    const workplace = mkdtempSync(`${target}.`);
    try {
      const copy = join(workplace, DATABASE_FILE);
      await writeBackup(folder, copy);
      checkIntact(copy);
      await chmod(copy, 0o600);
      renameSync(copy, target);
    } catch (cause) {
      throw new InputError(`Cannot back up "${folder}": ${(cause as Error).message}.`, { cause });
    } finally {
      rmSync(workplace, { recursive: true, force: true });
    }
    await print(`Saved ${target}\n`);
  },
});
