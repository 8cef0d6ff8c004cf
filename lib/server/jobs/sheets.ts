import { type SheetOptions, sheetsPage, sheetsZip } from "../../charts/feedback.tsx";
import type { SkillModel } from "../../models/model.ts";

export function feedbackSheets(
  { model, options, isZip }: { model: SkillModel; options: SheetOptions; isZip: boolean },
): string | Uint8Array {
  return (isZip ? sheetsZip : sheetsPage)(model, options);
}
