import { diagnose } from "../../analysis/diagnostics/diagnose.ts";
import { type Finding, groupFindings } from "../../analysis/diagnostics/finding.ts";
import { verdictOf, WORTH_A_LOOK } from "../../analysis/words.ts";
import { withMastery } from "../../models/learning/mastery.ts";
import { REVIEW_SETTINGS } from "../../settings/review.ts";
import { toggle } from "../../settings/values.ts";
import { defineCommand } from "../command.ts";
import { loadModel } from "../model.ts";
import { inFlags, print, printJson, warn } from "../output.ts";

const MOST_OF_A_KIND = 20;

export const command = defineCommand({
  arguments: ["MODEL"],
  flags: {
    json: { value: toggle(), help: "Print one JSON object, with every finding" },
    mastery: REVIEW_SETTINGS.mastery,
  },
  async run([path], flags): Promise<void> {
    const diagnosis = diagnose(withMastery(await loadModel(path), flags.mastery));
    warn(diagnosis.notices);
    if (flags.json) return await printJson(diagnosis);
    const { findings, worthALook } = diagnosis;
    const parts = groupFindings(findings).map(({ title, advice, findings }) =>
      [title, ...messages(findings), `  ${advice}`].join("\n")
    );
    if (worthALook.length > 0) parts.push([WORTH_A_LOOK, ...messages(worthALook)].join("\n"));
    await print(`${[...parts, verdictOf(diagnosis)].join("\n\n")}\n`);
  },
});

function messages(findings: readonly Finding[]): string[] {
  const lines = findings.slice(0, MOST_OF_A_KIND).map((finding) => `  - ${inFlags(finding)}`);
  const hidden = findings.length - lines.length;
  if (hidden > 0) lines.push(`  …and ${hidden.toLocaleString("en")} more, which --json lists.`);
  return lines;
}
