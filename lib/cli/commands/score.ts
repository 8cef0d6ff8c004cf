import { tidy } from "../../analysis/tables.ts";
import { positionsIn } from "../../attempts/views/records.ts";
import { leftUnscored } from "../../attempts/warnings.ts";
import { isLearning } from "../../models/methods.ts";
import type { Scores } from "../../models/model.ts";
import { score } from "../../models/score.ts";
import { notice } from "../../notices/notice.ts";
import { READING_SETTINGS } from "../../settings/reading.ts";
import { toggle } from "../../settings/values.ts";
import type { CsvCell } from "../../tables/csv-writer.ts";
import { InputError } from "../../text/errors.ts";
import { listed } from "../../text/wording.ts";
import { defineCommand } from "../command.ts";
import { loadAnswersFor, loadModelWithDoubts } from "../model.ts";
import { printCsv, warn } from "../output.ts";

const ANCHOR_NOTE =
  "Compare students across forms by anchor_score, their expected share of the marks on " +
  "the anchor's items. overall is on this form's items alone.";

export const command = defineCommand({
  arguments: ["MODEL", "FILE"],
  flags: {
    overall: { value: toggle(), help: "Print each student's marks and expected share instead" },
    ...READING_SETTINGS,
  },
  async run([modelPath, path], flags): Promise<void> {
    const model = await loadModelWithDoubts(modelPath);
    const read = await loadAnswersFor(model, path, flags);
    const { responses } = read;
    const { itemIds } = model.responses;
    const usesSkills = isLearning(model) && responses.skillSet;
    if (!usesSkills && positionsIn(itemIds, responses.itemIds).every((position) => position < 0)) {
      throw new InputError(
        `The model knows none of the items in "${path}". The file has ${
          listed(responses.itemIds)
        }; the model has ${listed(itemIds)}.`,
      );
    }
    const scores = score(model, responses);
    warn([
      ...read.notices,
      ...leftUnscored(read),
      ...scores.notices,
      ...flags.overall && scores.anchorScore ? [notice("anchored", "warning", ANCHOR_NOTE)] : [],
    ]);
    await printCsv(flags.overall ? overallRows(scores) : levelRows(scores, model.skills));
  },
});

function* levelRows(scores: Scores, skills: readonly string[]): Generator<CsvCell[]> {
  const { studentIds, estimate, low, high } = scores;
  yield ["student", "skill", "estimate", "low", "high"];
  for (let cell = 0; cell < estimate.length; cell++) {
    const names = [studentIds[Math.floor(cell / skills.length)], skills[cell % skills.length]];
    yield [...names, ...[estimate[cell], low[cell], high[cell]].map(tidy)];
  }
}

function* overallRows(
  { studentIds, overall, anchorScore, expectedMarks, marks, outOf }: Scores,
): Generator<CsvCell[]> {
  const scores = Object.entries({
    overall,
    anchor_score: anchorScore,
    expected_mark: expectedMarks,
    marks,
    out_of: outOf,
  })
    .filter(([, values]) => values);
  yield ["student", ...scores.map(([heading]) => heading)];
  for (const [student, id] of studentIds.entries()) {
    yield [id, ...scores.map(([, values]) => tidy(values![student]))];
  }
}
