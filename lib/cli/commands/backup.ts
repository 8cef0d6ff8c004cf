import { existsSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { chmod } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError } from "../../text/errors.ts";
import { defineCommand } from "../command.ts";
import { DATA_FLAGS, dataFolder } from "../data-folder.ts";
import { checkWritable, userPath } from "../files.ts";
import { print } from "../output.ts";

export const command = defineCommand({
  arguments: ["[FILE]"],
  flags: DATA_FLAGS,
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
    await checkWritable(file);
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
