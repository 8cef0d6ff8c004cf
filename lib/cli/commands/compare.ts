import { compareFits } from "../../models/held-out/compare.ts";
import {
  describeLikelihoods,
  fitLikelihood,
  LIKELIHOOD_HEADINGS,
} from "../../models/likelihoods.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { describeComparison } from "../comparison.ts";
import { loadModel } from "../model.ts";
import { columns, print, printJson } from "../output.ts";

export const command = defineCommand({
  arguments: ["MODEL", "[MODEL]…"],
  flags: { json: JSON_FLAG },
  async run(paths, { json }): Promise<void> {
    const fits = [];
    for (const name of paths) {
      const model = await loadModel(name);
      fits.push({ name, training: model.training, likelihood: fitLikelihood(model) });
    }
    if (json) {
      const likelihoods = fits.map(({ name, likelihood }) => ({ name, ...likelihood }));
      return await printJson({ ...fits.length > 1 && compareFits(fits), fits: likelihoods });
    }
    const { rows, remark } = describeLikelihoods(fits);
    const parts = [
      fits.length > 1 && describeComparison(fits),
      rows.length > 0 && columns([LIKELIHOOD_HEADINGS, ...rows]),
      (rows.length > 0 || fits.length === 1) && remark,
    ];
    await print(`${parts.filter(Boolean).join("\n\n")}\n`);
  },
});
