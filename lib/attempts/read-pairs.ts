import { stemOf } from "../tables/file-names.ts";
import type { Source } from "../tables/table.ts";
import { GrowingArray } from "./log/growing-array.ts";
import { NO_ID } from "./log/ids.ts";
import { pairsIn } from "./log/pairs.ts";
import { ANSWER_SHEET } from "./read-responses.ts";
import { askAboutLong } from "./rules/questions.ts";
import { applyRules } from "./rules/rules.ts";
import type { ReadOptions } from "./settings.ts";
import { withSheet } from "./sheet/open.ts";
import type { Sheet } from "./sheet/sheet.ts";
import { idsAsIn } from "./term/item-names.ts";
import type { Pairs } from "./types.ts";

/**
 * Reads pairs of a student and an item in the file's order, repeats included. Outcomes are ignored,
 * and a wide table gives a pair for every cell, blank or not.
 */
export function readPairs(source: Source, options: ReadOptions = {}): Promise<Pairs> {
  return withSheet(source, options, { favoured: ANSWER_SHEET, read });
}

function read(sheet: Sheet): Promise<Pairs> {
  applyRules(sheet);
  if (sheet.layout === "long") askAboutLong(sheet, ["student", "item"]);
  const [student, item] = [new GrowingArray(Uint32Array), new GrowingArray(Uint32Array)];
  const { earlier, name = "" } = sheet.options;
  let room = sheet.limits.responses;
  const { students, items, scan } = pairsIn(sheet);
  return scan((row, studentAt, itemAt) => {
    // Skipping the row would put the predictions out of step with the file.
    if (studentAt === NO_ID || itemAt === NO_ID) {
      throw sheet.error(`the row has no ${itemAt === NO_ID ? "item" : "student"} id.`, row.line);
    }
    if (room-- === 0) throw sheet.tooMany(sheet.limits.responses, "pair");
    student.push(studentAt);
    item.push(itemAt);
  }).then(() => ({
    studentIds: students.list,
    itemIds: sheet.one("quiz") || earlier?.quizIds
      ? idsAsIn(earlier && { quizIds: [], ...earlier }, { itemIds: items.list }, stemOf(name))
      : items.list,
    student: student.finish(),
    item: item.finish(),
  }));
}
