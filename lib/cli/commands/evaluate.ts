import { evaluate } from "../../models/evaluate.ts";
import { READING_SETTINGS } from "../../settings/reading.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { loadAnswersFor, loadModel } from "../model.ts";
import { columns, print, printJson, warn } from "../output.ts";
import {} from "../reading.ts";

export const command = defineCommand({
  arguments: ["MODEL", "FILE"],
  flags: { json: JSON_FLAG, ...READING_SETTINGS },
  async run([modelPath, path], flags): Promise<void> {
    const model = await loadModel(modelPath);
    const read = await loadAnswersFor(model, path, flags);
    const { notices, warnings: _, ...fit } = evaluate(model, read.responses);
    warn([...read.notices, ...notices]);
    if (flags.json) return await printJson(fit);
    const table = columns([
      ["Responses", fit.responses.toLocaleString("en")],
      ["Log loss", `${fit.logLoss.toFixed(4)} (lower is better; a coin toss gets 0.6931)`],
      ["AUC", fit.auc?.toFixed(4) ?? "none: it needs both right and wrong answers"],
      ["Accuracy", fit.accuracy.toFixed(4)],
      ...fit.markLogLoss === undefined ? [] : [[
        "Mark log loss",
        `${fit.markLogLoss.toFixed(4)} (of the exact mark; the rest is about full marks)`,
      ]],
    ]);
    await print(`${table}\n`);
  },
});
