import assert from "node:assert/strict";
import { Random } from "../../lib/statistics/random.ts";
import { browserTest, visit } from "../support/browser.ts";
import { api, finishedRun, upload, waitForRun } from "../support/runs.ts";
import { startServer } from "../support/server.ts";
import { arrive, button, chooseFile, heading } from "./support.ts";

/** Every right answer is A, but the key row says B for Q3. */
function exam() {
  const random = new Random(1);
  const rows = Array.from({ length: 150 }, (_, at) => [
    `s${at}`,
    ...Array.from({ length: 8 }, () => random.uniform() < at / 150 ? "A" : "BCD"[random.below(3)]),
  ]);
  return ["student,Q1,Q2,Q3,Q4,Q5,Q6,Q7,Q8", "Key,A,A,B,A,A,A,A,A", ...rows].join("\n");
}

browserTest(
  "a key is corrected from its finding, pasted or uploaded, and kept",
  async (newPage) => {
    await using server = await startServer();
    const data = { upload: await upload(server, "exam.csv", exam()) };
    const first = await finishedRun(server, { data, skills: 1, threads: 1 });
    await api(server, "PATCH", `/runs/${first.id}`, { skills: ["Ratios"] });
    const latest = async () => waitForRun(server, (await api(server, "GET", "/runs")).runs[0].id);
    const page = await newPage();

    await visit(page, server.link.replace("/?", `/runs/${first.id}?`));
    await arrive(page, "exam.csv");
    await button(page, 'Change the key to "A"').dblclick();
    await page.waitForURL((url) => !url.pathname.includes(first.id));
    const second = await latest();
    assert.deepEqual(second.request.data.reading, { key: { Q3: "A" } });
    assert.equal((await api(server, "GET", "/runs")).runs.length, 2);
    const table = (run, name) => api(server, "GET", `/runs/${run.id}/tables/${name}?format=json`);
    assert.deepEqual((await table(second, "q")).columns, ["item", "Ratios"]);
    assert.ok(!(await table(second, "findings")).rows.some(([kind]) => kind === "wrong-key"));

    await visit(page, `${server.url}/runs/new?from=${second.id}`);
    await page.getByText("Found 1200 answers.").waitFor();
    await chooseFile(page, "File of answers", "mended.csv", `${exam()}\nlate,A,A,A,A,B,B,C,C`);
    await page.getByText("Kept from the earlier file: “Answer key”.").waitFor();
    const key = page.getByLabel("Answer key", { exact: true });
    assert.equal(await key.inputValue(), "Q3=A");
    const shows = (text) =>
      page.waitForFunction((text) => document.getElementById("answer-key").value === text, text);
    await chooseFile(page, "Answer key, from a file", "key.csv", "item,key\nQ3,A\nQ4,A|B");
    await shows("Q3=A,Q4=A|B");
    await key.evaluate((input) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", `Key${"\tA".repeat(8)}\r\n`);
      input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    });
    await shows("A,A,A,A,A,A,A,A");
    await button(page, "Start the run").click();
    await heading(page, "mended.csv").waitFor();
    const third = await latest();
    assert.equal(third.request.data.reading.key.length, 8);
    assert.deepEqual((await table(third, "q")).columns, ["item", "Ratios"]);

    await visit(page, `${server.url}/runs/${third.id}/items`);
    await button(page, "Choose the items").click();
    await page.getByText("With 4 of the 8 items").waitFor();
    await arrive(page, "A short form");
  },
);
