// Runs the commands in the guides' `console` blocks.
import assert from "node:assert/strict";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/cli.ts";

export const GUIDES = readdirSync(join(ROOT, "docs/guide"))
  .map((name) => join(ROOT, "docs/guide", name));

/** A command, which a backslash may continue, and then its output. */
const STEP = /^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ |```).*\n)*)/gm;
/** Times vary, and so does the order in which a pipeline's two streams arrive. */
const comparable = (output) => output.replace(/\bin [\d.]+ s\b/g, "").split("\n").sort().join("\n");

/** The guide's text with each command's output as it is today. The commands write in `folder`. */
export async function withFreshOutput(text, folder) {
  for (const name of ["data", "tests"]) symlinkSync(join(ROOT, name), join(folder, name));
  const steps = [];
  for (const [, command, shown] of text.matchAll(STEP)) {
    const output = await outputOf(command, folder);

    steps.push(`$ ${command}\n${comparable(output) === comparable(shown) ? shown : output}`);
  }
  return text.replace(STEP, () => steps.shift());
}

/** What a terminal would show. A command must succeed unless it ends with `# refused`. */
async function outputOf(command, folder) {
  const script = `exec 2>&1; set -o pipefail
    skillspace() { "$DENO" run -A "$MAIN" "$@"; }
    ${command}`;
  const { success, stdout } = await new Deno.Command("bash", {
    args: ["-c", script],
    cwd: folder,
    env: {
      DENO: Deno.execPath(),
      MAIN: join(ROOT, "lib/cli/main.ts"),
      INIT_CWD: folder,
      NO_COLOR: "1",
    },
  }).output();
  const output = new TextDecoder().decode(stdout);
  assert.equal(success, !command.endsWith("# refused"), `${command}\n${output}`);
  return output.replaceAll(folder, "…").replace(/[ \r]+$/gm, "").replace(/(?<=.)\n*$/, "\n");
}
