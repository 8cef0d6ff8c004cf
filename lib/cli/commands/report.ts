import { analyse } from "../../analysis/analyse.ts";
import { fitNotices } from "../../analysis/words.ts";
import { renderReport } from "../../charts/report/report.tsx";
import { REVIEW_SETTINGS } from "../../settings/review.ts";
import { listOf, text } from "../../settings/values.ts";
import { counted } from "../../text/wording.ts";
import { defineCommand } from "../command.ts";
import { userPath, writeAtomically } from "../files.ts";
import { loadModel } from "../model.ts";
import { print, warn } from "../output.ts";
import { checkOutput, FORCE_FLAG, pageBy } from "../replacing.ts";

const DEFAULT_OUT = "report.html";

export const command = defineCommand({
  arguments: ["MODEL"],
  flags: {
    out: { value: text("FILE"), help: `Where to save the page (${DEFAULT_OUT})` },
    force: FORCE_FLAG,
    title: { value: text("TEXT"), help: "The page's title" },
    students: { value: listOf(text("ID")), help: "Name these students and no others" },
    ...REVIEW_SETTINGS,
  },
  async run([path], { out = DEFAULT_OUT, title, force, ...options }): Promise<void> {
    await checkOutput(out, pageBy("report"), { force }, [path]);
    const analysis = analyse(await loadModel(path), options);
    await writeAtomically(out, renderReport(analysis, title));
    warn([...fitNotices(analysis), ...analysis.notices]);
    const { findings, worthALook } = analysis;
    const doubts = worthALook.length > 0 ? ` and ${worthALook.length} worth a look` : "";
    await print(`Saved ${userPath(out)}, with ${counted(findings.length, "finding")}${doubts}.\n`);
  },
});
