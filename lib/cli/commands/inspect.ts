import { countCorrect } from "../../attempts/describe.ts";
import { signOfPractice } from "../../attempts/practice.ts";
import { READING_SETTINGS } from "../../settings/reading.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { print, printJson, warn } from "../output.ts";
import { describeReading, loadResponses } from "../reading.ts";

export const command = defineCommand({
  arguments: ["FILE…"],
  flags: { ...READING_SETTINGS, json: JSON_FLAG },
  async run(paths, flags): Promise<void> {
    const result = await loadResponses(paths, flags);
    const { responses, layout, q, notices, reading } = result;
    if (!flags.json) {
      await print(`${describeReading(result)}\n`);
      return warn(notices);
    }
    await printJson({
      layout,
      students: responses.studentIds.length,
      items: responses.itemIds.length,
      responses: responses.correct.length,
      correct: countCorrect(result),
      skills: q?.skills.length,
      notices,
      leftOut: reading.leftOut,
      columns: reading.columns,
      files: reading.files,
      quizzes: responses.quizIds,
      dates: reading.dates,
      groups: responses.groupIds,
      groupColumns: reading.groupColumns,
      practice: signOfPractice(result) !== undefined,
    });
  },
});
