import { encodeModel } from "../../models/file/model-file.ts";
import { renameSkills } from "../../models/rename.ts";
import { listOf, text } from "../../settings/values.ts";
import { printable } from "../../text/wording.ts";
import { defineCommand, UsageError } from "../command.ts";
import { userPath, writeAtomically } from "../files.ts";
import { loadModel } from "../model.ts";
import { print } from "../output.ts";
import { checkOutput, FORCE_FLAG, MODEL_FILE } from "../replacing.ts";

export const command = defineCommand({
  arguments: ["MODEL", "[SKILL]", "[NAME]"],
  flags: {
    names: { value: listOf(text("NAME")), help: "A name for every skill, in order" },
    out: { value: text("MODEL"), help: "Save a copy here and leave MODEL as it is" },
    force: FORCE_FLAG,
  },
  async run([path, skill, name], { names, out = path, force }): Promise<void> {
    if (names === undefined ? name === undefined : skill !== undefined) {
      throw new UsageError("Give either a skill and its new name, or --names.");
    }
    const model = await loadModel(path);
    await checkOutput(out, MODEL_FILE, { force });
    const renamed = renameSkills(model, names ?? { [skill]: name });
    await writeAtomically(out, encodeModel(renamed));
    const changes = model.skills.flatMap((old, at) =>
      old === renamed.skills[at] ? [] : `${printable(old)} is now ${renamed.skills[at]}\n`
    );
    await print(`${changes.join("")}Saved ${userPath(out)}\n`);
  },
});
