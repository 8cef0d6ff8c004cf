import { shorten, type ShortenOptions, type ShortForm } from "../../analysis/short-form/shorten.ts";
import { decodeModel } from "../../models/file/model-file.ts";

export function shortForm(
  { model, ...options }: ShortenOptions & { model: Uint8Array },
): ShortForm {
  return shorten(decodeModel(model), options);
}
