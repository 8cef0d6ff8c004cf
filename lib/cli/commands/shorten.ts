import { printable } from "../../text/wording.ts";
import {
  describeLoss,
  PRECISION_HEADINGS,
  precisionRows,
} from "../../analysis/short-form/describe.ts";
import { shorten } from "../../analysis/short-form/shorten.ts";
import { SHORT_FORM_SETTINGS } from "../../settings/short-form.ts";
import { defineCommand, JSON_FLAG, UsageError } from "../command.ts";
import { loadModel } from "../model.ts";
import { columns, print, printJson, warn } from "../output.ts";

export const command = defineCommand({
  arguments: ["MODEL"],
  flags: { ...SHORT_FORM_SETTINGS, json: JSON_FLAG },
  async run([path], { items, json, ...options }): Promise<void> {
    if (items === undefined) throw new UsageError("Say how many items to keep with --items.");
    const form = shorten(await loadModel(path), { items, ...options });
    warn(form.notices);
    if (json) return await printJson(form);
    const parts = [
      `Keep ${form.items.map(printable).join(", ")}`,
      columns([PRECISION_HEADINGS, ...precisionRows(form)]),
      describeLoss(form),
    ];
    await print(`${parts.join("\n\n")}\n`);
  },
});
