import { reproductionPage } from "../../charts/reproduction-page.tsx";
import { summaryMarkdown } from "../../experiments/reproduction/paper-tables.ts";
import { reproduce } from "../../experiments/reproduction/reproduce.ts";
import { REPRODUCTION_SETTINGS } from "../../experiments/reproduction/settings.ts";
import { pick } from "../../settings/setting.ts";
import { matching, toggle } from "../../settings/values.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { writeAtomically } from "../files.ts";
import { print, printJson } from "../output.ts";
import { withProgress } from "../progress.ts";
import { checkOutput, FORCE_FLAG, matchedBy, pageBy } from "../replacing.ts";

const DEFAULT_OUT = "reproduction.html";
const { figures, ...SETTINGS } = REPRODUCTION_SETTINGS;

export const command = defineCommand({
  arguments: [],
  flags: {
    out: {
      value: matching("FILE", /.\.(html|json)$/, "a name that ends in .html or .json"),
      help: "The page, with JSON beside it",
      usual: DEFAULT_OUT,
    },
    force: FORCE_FLAG,
    ...SETTINGS,
    noFigures: { value: toggle(), help: figures.help },
    json: JSON_FLAG,
  },
  async run(_, flags): Promise<void> {
    const options = { ...pick(SETTINGS, flags), figures: !flags.noFigures };
    const stem = (flags.out ?? DEFAULT_OUT).replace(/\.\w+$/, "");
    const [page, data] = [`${stem}.html`, `${stem}.json`];
    await checkOutput(page, pageBy("reproduce"), flags);
    await checkOutput(data, matchedBy("a reproduction", /^\{"version":\d+,"quick":/), flags);
    const result = await withProgress((run) => reproduce({ ...options, ...run }));

    await writeAtomically(data, JSON.stringify(result) + "\n");
    await writeAtomically(page, reproductionPage(result));
    await (flags.json ? printJson(result) : print(summaryMarkdown(result)));
    console.error(`Wrote ${page} and ${data}.`);
  },
});
