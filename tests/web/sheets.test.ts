import assert from "node:assert/strict";
import { unzipSync } from "fflate";
import {
  assertAccessible,
  assertFitsWidth,
  browserTest,
  PHONE,
  visit,
} from "../support/browser.ts";
import { finishedRun, upload } from "../support/runs.ts";
import { startServer } from "../support/server.ts";
import { sit, spreadItems } from "../models/tests.ts";
import { link } from "./support.ts";

const NAMES = Array.from(
  { length: 30 },
  (_, who) => `Pat ${String.fromCharCode(65 + who % 26)}${who}son`,
);

function exam() {
  const { responses: { correct } } = sit(spreadItems(12), { students: NAMES.length });
  const rows = NAMES.map((name, who) => [
    `id-${who}.`,
    name,
    ...Array.from(
      { length: 12 },
      (_, item) => who > 0 ? correct[12 * who + item] : item < 3 ? 1 : "",
    ),
  ]);
  return [["student", "name", ...Array.from({ length: 12 }, (_, item) => `Q${item + 1}`)], ...rows]
    .join("\n");
}

async function printed(page) {
  await page.emulateMedia({ media: "print" });
  const text = await page.locator("body").innerText();
  const pages =
    new TextDecoder("latin1").decode(await page.pdf({ format: "A4" })).match(/\/Type \/Page\b/g)
      .length;
  await page.emulateMedia({ media: "screen" });
  return {
    text,
    pages,
    named: NAMES.filter((name, who) => text.includes(name) || text.includes(`id-${who}.`)),
  };
}

browserTest("a student's sheet prints on one page, and names nobody else", async (newPage) => {
  await using server = await startServer();
  const data = { upload: await upload(server, "exam.csv", exam()) };
  const { id } = await finishedRun(server, { data, skills: 2, cut: 0.6, threads: 1 });
  const page = await newPage(PHONE);
  await visit(page, server.link.replace("/?", `/runs/${id}/students?`));
  await page.getByLabel("Decision").selectOption("below");
  await page.getByRole("button", { name: "Find" }).click();
  await page.waitForURL(/decision=below/);
  const rows = await page.locator("tbody tr").allInnerTexts();
  assert.ok(rows.length < NAMES.length && rows.every((row) => /\bbelow\b/.test(row)));
  assert.match(rows[0], /3 of 12 \(9 blank/);

  await link(page, "id-0.").click();
  await page.getByText("Similar students").waitFor();
  assert.deepEqual((await printed(page)).named, [NAMES[0]]);

  await link(page, "Feedback sheet").click();
  await page.getByText("What to do next").waitFor();
  const { text, pages, named } = await printed(page);
  assert.deepEqual([pages, named], [1, [NAMES[0]]]);
  assert.match(text, /3 of 12 marks.*below the pass mark of 60%/);
  await assertFitsWidth(page);
  await assertAccessible(page);

  await visit(page, `${new URL(page.url()).origin}/runs/${id}/downloads`);
  const zip = await server.asOwner(
    await link(page, "Download a file for each").getAttribute("href"),
  );
  assert.equal(Object.keys(unzipSync(await zip.bytes())).length, NAMES.length);
  await link(page, "Open all to print").click();
  await page.getByText(NAMES.at(-1)).waitFor();
  assert.equal((await printed(page)).pages, NAMES.length);
});
