import { join } from "node:path";
import { analyse } from "../../analysis/analyse.ts";
import { diagnose } from "../../analysis/diagnostics/diagnose.ts";
import { beforeHandingOut, fitNotices } from "../../analysis/words.ts";
import {
  sheetFiles,
  type SheetOptions,
  sheetsPage,
  sheetsZip,
  ZIP_FOLDER,
} from "../../charts/feedback.tsx";
import { renderReport } from "../../charts/report/report.tsx";
import { REVIEW_SETTINGS } from "../../settings/review.ts";
import { listOf, text, toggle } from "../../settings/values.ts";
import { counted } from "../../text/wording.ts";
import { defineCommand } from "../command.ts";
import { userPath, writeAtomically } from "../files.ts";
import { loadModel, loadModelWithDoubts } from "../model.ts";
import { print, warn } from "../output.ts";
import { checkOutput, type FileKind, FORCE_FLAG, matchedBy, pageBy } from "../replacing.ts";

const [DEFAULT_OUT, DEFAULT_FOLDER] = ["report.html", "feedback"];
const SHEETS_ZIP = matchedBy("an archive of sheets", new RegExp(`^PK[^]{10,40}${ZIP_FOLDER}/`));

export const command = defineCommand({
  arguments: ["MODEL"],
  flags: {
    out: { value: text("FILE"), help: `Where to save the page (${DEFAULT_OUT})` },
    each: {
      value: toggle(),
      help:
        `A feedback sheet for each student: --out is a folder (${DEFAULT_FOLDER}), a .zip, or one .html to print`,
    },
    force: FORCE_FLAG,
    title: { value: text("TEXT"), help: "The page's title" },
    students: { value: listOf(text("ID")), help: "Name these students and no others" },
    ...REVIEW_SETTINGS,
  },
  async run([path], { out: given, each, title, force, ...options }): Promise<void> {
    if (each) return await saveSheets(path, given ?? DEFAULT_FOLDER, { ...options, title }, force);
    const out = given ?? DEFAULT_OUT;
    await checkOutput(out, pageBy("report"), { force }, [path]);
    const analysis = analyse(await loadModel(path), options);
    await writeAtomically(out, renderReport(analysis, title));
    warn([...fitNotices(analysis), ...analysis.notices]);
    const { findings, worthALook } = analysis;
    const doubts = worthALook.length > 0 ? ` and ${worthALook.length} worth a look` : "";
    await print(`Saved ${userPath(out)}, with ${counted(findings.length, "finding")}${doubts}.\n`);
  },
});

async function saveSheets(
  path: string,
  out: string,
  options: SheetOptions,
  force?: boolean,
): Promise<void> {
  const model = await loadModelWithDoubts(path);
  async function save(
    file: string,
    kind: FileKind,
    content: () => string | Uint8Array,
  ): Promise<void> {
    await checkOutput(file, kind, { force }, [path]);
    await writeAtomically(file, content());
  }
  if (/\.html?$/i.test(out)) await save(out, pageBy("report"), () => sheetsPage(model, options));
  else if (/\.zip$/i.test(out)) await save(out, SHEETS_ZIP, () => sheetsZip(model, options));
  else {
    for (const [name, html] of sheetFiles(model, options)) {
      await save(join(out, name), pageBy("report"), () => html);
    }
  }
  warn(beforeHandingOut(diagnose(model)));
  const count = new Set(options.students ?? model.responses.studentIds).size;
  await print(`Saved ${counted(count, "sheet")} in ${userPath(out)}\n`);
}
