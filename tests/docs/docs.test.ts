import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { inScratchFolder, ROOT, skillspace } from "../support/cli.ts";
import { GUIDES, withFreshOutput } from "./guides.ts";

const read = (path) => readFileSync(path, "utf8");
const prose = (path) => read(path).replace(/^```[^]*?^```/gm, "");
const PAGES = globSync(["*.md", "{docs,data,bench}/**/*.md"], { cwd: ROOT })
  .map((page) => join(ROOT, page));

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (path) =>
  Array.from(
    prose(path).matchAll(/^#+ (.*)/gm),
    ([, heading]) => heading.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-"),
  );

for (const guide of GUIDES.filter((guide) => read(guide).includes("```console"))) {
  Deno.test(`${basename(guide)} shows what its commands print; deno task docs renews it`, () =>
    inScratchFolder(async (folder) => {
      assert.equal(await withFreshOutput(read(guide), folder), read(guide));
    }));
}

Deno.test("every link in the docs leads to a file, and to its heading", () => {
  const broken = [];
  for (const page of PAGES) {
    for (
      const [link, file, anchor] of prose(page).replace(/`[^`]*`/g, "").matchAll(
        /\]\((?!https?:)([^)#]*)#?(.*?)\)/g,
      )
    ) {
      const target = file ? join(dirname(page), file) : page;
      const isThere = existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
      if (!isThere) broken.push(`${basename(page)}: ${link}`);
    }
  }
  assert.deepEqual(broken, []);
});

Deno.test("the README links every page, and some page shows every picture", () => {
  const all = PAGES.map(read).join();
  const unlinked = (pattern, text) =>
    globSync(pattern, { cwd: join(ROOT, "docs") }).filter((file) => !text.includes(file));
  assert.deepEqual(unlinked("*/*.md", read(join(ROOT, "README.md"))), []);
  assert.deepEqual(unlinked("images/*", all), []);
});

Deno.test("--version prints the changelog's newest version", async () => {
  const [, newest] = /^## (.*)/m.exec(read(join(ROOT, "CHANGELOG.md")));
  assert.equal((await skillspace(["--version"])).stdout, `${newest}\n`);
});
