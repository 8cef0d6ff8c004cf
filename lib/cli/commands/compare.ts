import { compareFits } from "../../models/held-out/compare.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { describeComparison } from "../comparison.ts";
import { loadModel } from "../model.ts";
import { print, printJson } from "../output.ts";

export const command = defineCommand({
  arguments: ["MODEL", "MODEL…"],
  flags: { json: JSON_FLAG },
  async run(paths, { json }): Promise<void> {
    const fits = [];
    for (const name of paths) fits.push({ name, training: (await loadModel(name)).training });
    await (json ? printJson(compareFits(fits)) : print(`${describeComparison(fits)}\n`));
  },
});
