import { access, mkdir } from "node:fs/promises";
import { notice } from "../../notices/notice.ts";
import { InputError } from "../../text/errors.ts";
import { counted } from "../../text/wording.ts";
import { defineCommand } from "../command.ts";
import { DATA_FLAGS, dataFolder } from "../data-folder.ts";
import { fileError, userPath } from "../files.ts";
import { print, warn } from "../output.ts";

const NO_KEY = "Neither the backup nor the folder has codes.key, so each class gets a new code, " +
  "and learners must enter their private codes again.";
const UNSEEN_CHANGES = "Learners who were deleted after the backup are back. So is any code that " +
  "was reset after it in another data folder, or by a release without `restore`: reset it again.";

export const command = defineCommand({
  arguments: ["FILE"],
  flags: DATA_FLAGS,
  async run([file], flags): Promise<void> {
    const folder = dataFolder("restore", flags);
    const { restoreBackup } = await import("../../server/store/restore.ts");
    await access(userPath(file)).catch((error) => Promise.reject(fileError("read", file, error)));
    let restored;
    try {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      restored = restoreBackup(userPath(file), folder);
    } catch (error) {
      throw error instanceof InputError ? error : fileError(`restore "${file}" to`, folder, error);
    }
    const { counts, keptResets, hasKey, setAside } = restored;
    const held = Object.entries(counts).map(([what, count]) =>
      `${what} ${count.toLocaleString("en")}`
    );
    const lines = [
      `Restored to ${folder}: ${held.join(", ")}.`,
      keptResets > 0 &&
      `Kept ${counted(keptResets, "later reset")} of a code, so the old code stays dead.`,
      setAside && `What was there is now in ${setAside}. Delete it once all is well.`,
    ];
    await print(`${lines.filter(Boolean).join("\n")}\n`);
    if (counts.classes > 0) {
      warn(
        [...hasKey ? [] : [NO_KEY], UNSEEN_CHANGES].map((text) =>
          notice("restored", "warning", text)
        ),
      );
    }
  },
});
