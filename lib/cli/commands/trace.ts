import { trace } from "../../models/trace.ts";
import { withoutStudents } from "../../models/without-students.ts";
import { READING_SETTINGS } from "../../settings/reading.ts";
import { defineCommand } from "../command.ts";
import { loadModelWithDoubts } from "../model.ts";
import { warn } from "../output.ts";
import { printPredictions } from "../predictions.ts";
import { loadResponses } from "../reading.ts";

export const command = defineCommand({
  arguments: ["MODEL", "FILE"],
  flags: READING_SETTINGS,
  async run([modelPath, path], flags): Promise<void> {
    // The model's own answers are not needed, and may take as much memory as the file's.
    const model = withoutStudents(await loadModelWithDoubts(modelPath));
    const { responses, notices } = await loadResponses(path, flags, {
      overTime: true,
      earlier: model.responses,
    });
    warn(notices);
    await printPredictions(responses, trace(model, responses));
  },
});
