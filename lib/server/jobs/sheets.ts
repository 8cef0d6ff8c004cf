import { type SheetOptions, sheetsPage, sheetsZip } from "../../charts/feedback.tsx";
import { decodeModel } from "../../models/file/model-file.ts";

export function feedbackSheets(
  { model, options, isZip }: { model: Uint8Array; options: SheetOptions; isZip: boolean },
): string | Uint8Array {
  return (isZip ? sheetsZip : sheetsPage)(decodeModel(model), options);
}
