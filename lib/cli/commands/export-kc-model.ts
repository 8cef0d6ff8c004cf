import { qMatrix } from "../../models/items.ts";
import { notice } from "../../notices/notice.ts";
import { matching, text } from "../../settings/values.ts";
import { counted, listed } from "../../text/wording.ts";
import { loadModelWithDoubts } from "../model.ts";
import { warn } from "../output.ts";
import { checkOutput, matchedBy } from "../replacing.ts";
import { streamText } from "../stream-text.ts";

export const KC_MODEL_FLAGS = {
  kcModel: {
    value: matching("NAME", /^[\w -]{1,50}$/, "up to 50 letters, digits, spaces, _ and -"),
    help: "In place of a table, the skill map as a KC model to import into DataShop",
  },
  steps: {
    value: text("FILE"),
    help: "With --kc-model: DataShop's export of any KC model, for the steps' ids",
  },
};

export async function exportKcModel(
  path: string,
  name: string,
  flags: { steps?: string; out?: string; force?: boolean },
): Promise<void> {
  const { kcModelText, readSteps } = await import("../../maps/kc-model.ts");
  const { load } = await import("../reading.ts");
  const q = qMatrix(await loadModelWithDoubts(path));
  const steps = flags.steps === undefined ? undefined : await load(flags.steps, readSteps);
  const { text, missing } = kcModelText(q, name, steps);
  const kind = matchedBy(`the KC model "${name}"`, new RegExp(`^Step ID\\t.*KC \\(${name}\\)\\n`));
  if (flags.out !== undefined) await checkOutput(flags.out, kind, flags, [path, flags.steps]);
  const ownIds = "The items' own ids stand for Step ID. For DataShop's, add --steps.";
  if (!steps) warn([notice("no-step-ids", "warning", ownIds)]);
  if (missing.length > 0) {
    const message = `Left out, as no step matches: ${counted(missing.length, "item")} (${
      listed(missing)
    }).`;
    warn([notice("unmatched-steps", "warning", message, { items: missing })]);
  }
  await streamText(flags.out, [text]);
}
