import { noticed } from "../notices/notice.ts";
import type { Source } from "../tables/table.ts";
import { readAnswers } from "./log/rows.ts";
import type { ReadResult } from "./reading.ts";
import { checkCorrectedIds, withCorrectedKey } from "./rules/corrected-key.ts";
import { askAboutLong } from "./rules/questions.ts";
import { applyRules } from "./rules/rules.ts";
import type { ReadOptions } from "./settings.ts";
import { withSheet } from "./sheet/open.ts";
import type { Sheet } from "./sheet/sheet.ts";

export const ANSWER_SHEET = /answer|response|result|mark|score|data/i;

/**
 * Reads answers from a long or wide table, or from a platform's export. The format and layout are
 * worked out from the content; `options` settle what the file cannot.
 */
export function readResponses(source: Source, options: ReadOptions = {}): Promise<ReadResult> {
  const attempt = options.attempt ?? (options.overTime ? "all" : undefined);
  return withSheet(source, { ...options, attempt }, {
    favoured: ANSWER_SHEET,
    takesStrings: true,
    read(given): Promise<ReadResult> {
      const sheet = withCorrectedKey(given, understand) ?? understand(given);
      return readAnswers(sheet).then((answers) => {
        checkCorrectedIds(sheet, answers.responses.itemIds);
        return {
          ...answers,
          layout: sheet.table.layout ?? sheet.platform?.layout ?? sheet.layout,
          ...noticed(sheet.notices()),
          reading: sheet.reading(),
        };
      });
    },
  });
}

function understand(sheet: Sheet): Sheet {
  applyRules(sheet);
  if (sheet.layout === "long") askAboutLong(sheet, ["student", "item", "correct"]);
  return sheet;
}
