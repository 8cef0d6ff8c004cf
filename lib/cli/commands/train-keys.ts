import { isFirm } from "../../analysis/diagnostics/finding.ts";
import { keyFindings } from "../../analysis/diagnostics/options.ts";
import {
  SAMPLE_LIMITS,
  sampleStudents,
  takeScoresheet,
} from "../../analysis/diagnostics/scoresheet.ts";
import { itemOptions } from "../../analysis/options.ts";
import type { TestModel } from "../../models/model.ts";
import { type Notice, notice } from "../../notices/notice.ts";
import { say, sentences, setting } from "../../text/message.ts";

/** A wrong key spoils every score, so a fit says it without waiting for `diagnose`. */
export function wrongKeys(model: TestModel, hasOwnKey: boolean): Notice[] {
  if (!model.responses.option) return [];
  const sheet = takeScoresheet(model, sampleStudents(model, SAMPLE_LIMITS));
  const options = sheet.byItem.map((_, item) => itemOptions(model, sheet, item));
  return keyFindings(model, sheet, options).filter(isFirm).map((found) => {
    const { items, options } = found;
    const remedy = say`If so, train again with ${setting("key", `${items[0]}=${options![0]}`)}.`;
    return notice(found.kind, "critical", sentences(found, hasOwnKey && remedy), {
      items,
      options,
    });
  });
}
