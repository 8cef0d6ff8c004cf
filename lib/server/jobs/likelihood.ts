import { decodeModel } from "../../models/file/model-file.ts";
import { type FitLikelihood, fitLikelihood } from "../../models/likelihoods.ts";

export function modelLikelihood({ model }: { model: Uint8Array }): FitLikelihood {
  return fitLikelihood(decodeModel(model));
}
