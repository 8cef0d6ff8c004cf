import { shorten, type ShortenOptions, type ShortForm } from "../../analysis/short-form/shorten.ts";
import { type FitLikelihood, fitLikelihood } from "../../models/likelihoods.ts";
import type { SkillModel } from "../../models/model.ts";

export function shortForm(input: ShortenOptions & { model: SkillModel }): ShortForm {
  return shorten(input.model, input);
}

export function modelLikelihood({ model }: { model: SkillModel }): FitLikelihood {
  return fitLikelihood(model);
}
