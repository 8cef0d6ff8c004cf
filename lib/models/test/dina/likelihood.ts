import type { FamilyLikelihood } from "../family.ts";
import { LatentClasses } from "./classes.ts";
import type { DinaModel } from "./model.ts";

/** A sum over the latent classes. Profiles that pass the same items share one parameter. */
export const dinaLikelihood: FamilyLikelihood<DinaModel> = (model, answers) => {
  const { firstResponse, item, correct } = answers;
  const classes = new LatentClasses(model.needs, model.skills.length);
  const [shares, relative] = [new Float64Array(classes.count), new Float64Array(classes.count)];
  classes.classOf.forEach((own, profile) => shares[own] += model.profiles[profile]);
  classes.setItems(model);
  let logLikelihood = 0;
  for (let student = 0; student + 1 < firstResponse.length; student++) {
    logLikelihood += classes.likelihoods(answers, student, relative) +
      Math.log(shares.reduce((total, share, own) => total + share * relative[own], 0));
  }
  // Those are relative to a student who can only guess.
  item.forEach((own, at) =>
    logLikelihood += Math.log(correct[at] ? model.guess[own] : 1 - model.guess[own])
  );
  return { logLikelihood, variance: 0, parameters: 2 * model.guess.length + classes.count - 1 };
};
