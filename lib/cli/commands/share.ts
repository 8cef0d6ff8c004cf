import { encodeModel } from "../../models/file/model-file.ts";
import { withoutStudents } from "../../models/without-students.ts";
import { text } from "../../settings/values.ts";
import { counted } from "../../text/wording.ts";
import { defineCommand, UsageError } from "../command.ts";
import { userPath, writeAtomically } from "../files.ts";
import { loadModelWithDoubts } from "../model.ts";
import { print } from "../output.ts";
import { checkOutput, FORCE_FLAG, MODEL_FILE } from "../replacing.ts";

export const command = defineCommand({
  arguments: ["MODEL"],
  flags: { out: { value: text("FILE"), help: "Where to save the copy" }, force: FORCE_FLAG },
  async run([path], { out, force }): Promise<void> {
    if (out === undefined) throw new UsageError("Name the copy with --out.");
    await checkOutput(out, MODEL_FILE, { force }, [path]);
    const model = withoutStudents(await loadModelWithDoubts(path));
    await writeAtomically(out, encodeModel(model));
    const [items, skills] = [model.responses.itemIds.length, model.skills.length];
    const holds = `${counted(items, "item")} and ${counted(skills, "skill")}`;
    await print(`Saved ${userPath(out)}, with ${holds}, and no students or answers.\n`);
  },
});
