import { basename } from "node:path";
import { sweepRows, sweepVerdict } from "../../experiments/sweep/sweep-summary.ts";
import { type Sweep, sweepSkills } from "../../experiments/sweep/sweep.ts";
import { noticesOf } from "../../notices/stored.ts";
import { SWEEP_SETTINGS } from "../../settings/fitting.ts";
import { READING_SETTINGS } from "../../settings/reading.ts";
import { pick } from "../../settings/setting.ts";
import { matching } from "../../settings/values.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { writeAtomically } from "../files.ts";
import { columns, print, printJson, warn } from "../output.ts";
import { loadResponses } from "../reading.ts";
import { withProgress } from "../progress.ts";
import { checkOutput, FORCE_FLAG, pageBy } from "../replacing.ts";

export const command = defineCommand({
  arguments: ["FILE"],
  flags: {
    out: {
      value: matching("FILE", /\.(html|svg)$/i, "a name that ends in .html or .svg"),
      help: "The plot, as .html or .svg",
      usual: "dimensions.html",
    },
    force: FORCE_FLAG,
    ...SWEEP_SETTINGS,
    json: JSON_FLAG,
    ...READING_SETTINGS,
  },
  async run([file], flags): Promise<void> {
    const options = pick(SWEEP_SETTINGS, flags);
    // A script that asks for JSON gets no file unless it names one.
    const out = flags.out ?? (flags.json ? undefined : "dimensions.html");
    if (out !== undefined) await checkOutput(out, pageBy("dimensions"), flags, [file]);
    const { responses, notices } = await loadResponses(file, flags);
    warn(notices);
    const sweep = await withProgress((run) => sweepSkills(responses, { ...options, ...run }));

    warn(noticesOf(sweep));
    if (flags.json) {
      await printJson({ ...sweep, notices: [...notices, ...noticesOf(sweep)] });
    } else await print(`${columns(sweepRows(sweep))}\n\n${sweepVerdict(sweep)}\n`);
    if (out === undefined) return;
    await writeAtomically(out, await plot(sweep, out, file === "-" ? "the input" : basename(file)));
    console.error(`Wrote ${out}.`);
  },
});

async function plot(sweep: Sweep, out: string, source: string): Promise<string> {
  if (!/\.svg$/i.test(out)) {
    return (await import("../../charts/sweep-page.tsx")).sweepPage(sweep, source);
  }
  const { figureToSvg } = await import("../../charts/svg.ts");
  const { sweepFigure } = await import("../../charts/sweep-figure.ts");
  return figureToSvg(sweepFigure(sweep), undefined, "dimensions");
}
