// Renews the guides' output, and with --pictures their pictures: deno task docs [--pictures] [NAME…]
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { hydrated, visit, withBrowser } from "../support/browser.ts";
import { inScratchFolder, ROOT } from "../support/cli.ts";
import { api, EXAMPLE, finishedRun } from "../support/runs.ts";
import { startServer } from "../support/server.ts";
import { GUIDES, withFreshOutput } from "./guides.ts";

/** `<!-- picture: SOURCE [SELECTOR] -->`, and the image after it. */
const PICTURE = /<!-- picture: (\S+) ?(.*?) -->\s+!\[[^\]]*\]\((.+?)\)/g;
const [WIDTH, MOST_HEIGHT] = [1100, 1200];

/** A source is one of these pages, a path in the web app, or a file that the guide's commands wrote. */
const PREPARED_PAGES = {
  async "example-run"(page, server) {
    const { id } = await finishedRun(server, { data: EXAMPLE, q: "data" });
    await visit(page, `${server.url}/runs/${id}`);
  },
  async "demo-class"(page, server) {
    const { id } = await api(server, "POST", "/classes/demo");
    await visit(page, `${server.url}/classes/${id}`);
  },
  async "moodle-upload"(page, server) {
    await visit(page, `${server.url}/runs/new`);
    const file = join(ROOT, "tests/fixtures/answers/moodle-grades.csv");
    await page.locator("input[type=file]").first().setInputFiles(file);
    await page.getByText("a Moodle grades report").first().waitFor();
  },
};

const { values, positionals: names } = parseArgs({
  options: { pictures: { type: "boolean" } },
  allowPositionals: true,
});
for (const guide of GUIDES) {
  if (names.length > 0 && !names.includes(basename(guide, ".md"))) continue;
  await inScratchFolder(async (folder) => {
    const text = await withFreshOutput(await Deno.readTextFile(guide), folder);
    await Deno.writeTextFile(guide, text);
    if (!values.pictures) return;
    for (const [, source, selector, image] of text.matchAll(PICTURE)) {
      await takePicture(source, selector || "body", folder, join(dirname(guide), image));
    }
  });
}

async function takePicture(source, selector, folder, path) {
  const isFile = source.includes(".") && !source.startsWith("/");
  await using server = isFile ? undefined : await startServer();
  await withBrowser(async (newPage) => {
    const page = await newPage({ viewport: { width: WIDTH, height: MOST_HEIGHT } });
    await visit(page, server?.link ?? pathToFileURL(join(folder, source)).href);
    if (source.startsWith("/")) await visit(page, server.url + source);
    await PREPARED_PAGES[source]?.(page, server);
    await hydrated(page);
    await page.waitForLoadState("networkidle");
    const { x, y, width, height } = await page.locator(selector).first().boundingBox();
    const margin = Math.min(x, 16);
    const clip = {
      x: x - margin,
      y: y - margin,
      width: width + 2 * margin,
      height: Math.min(height + 2 * margin, MOST_HEIGHT),
    };
    await page.screenshot({ path, clip, fullPage: true });
  });
}
