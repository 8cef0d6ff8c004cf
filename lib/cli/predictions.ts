import type { Pairs } from "../attempts/types.ts";
import type { Predictions } from "../models/model.ts";
import type { CsvCell } from "../tables/csv-writer.ts";
import { printCsv, warn } from "./output.ts";

/** One row of CSV for each pair, in their order. */
export async function printPredictions(pairs: Pairs, predictions: Predictions): Promise<void> {
  warn(predictions.notices);
  await printCsv(rows(pairs, predictions));
}

function* rows(pairs: Pairs, { probabilities, expectedMarks }: Predictions): Generator<CsvCell[]> {
  const rounded = (value: number): number | null =>
    Number.isNaN(value) ? null : Number(value.toFixed(6));
  yield ["student", "item", "probability", ...expectedMarks ? ["expected_mark"] : []];
  for (const [at, probability] of probabilities.entries()) {
    const ids = [pairs.studentIds[pairs.student[at]], pairs.itemIds[pairs.item[at]]];
    yield [...ids, rounded(probability), ...expectedMarks ? [rounded(expectedMarks[at])] : []];
  }
}
