import { predict } from "../../models/predict.ts";
import { PAIR_SETTINGS } from "../../settings/reading.ts";
import { defineCommand } from "../command.ts";
import { loadModelWithDoubts } from "../model.ts";
import { printPredictions } from "../predictions.ts";
import { loadPairs } from "../reading.ts";

export const command = defineCommand({
  arguments: ["MODEL", "PAIRS"],
  flags: PAIR_SETTINGS,
  async run([modelPath, pairsPath], flags): Promise<void> {
    const model = await loadModelWithDoubts(modelPath);
    const pairs = await loadPairs(pairsPath, flags, { earlier: model.responses });
    await printPredictions(pairs, predict(model, pairs));
  },
});
