import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { filesOf, forms, moodle, simulatedTerm } from "../attempts/term-files.ts";
import { browserTest, hydrated, visit } from "../support/browser.ts";
import { api, finishedRun, upload, waitForRun } from "../support/runs.ts";
import { startServer } from "../support/server.ts";
import { arrive, button, chooseFile, heading, link } from "./support.ts";

const weeks = (from) =>
  filesOf(simulatedTerm({ students: 40, weeks: 3, items: 6, from }), moodle, forms);

browserTest("a term grows by a week, and the next class starts from its items", async (newPage) => {
  await using server = await startServer();
  const latest = async () => waitForRun(server, (await api(server, "GET", "/runs")).runs[0].id);
  const page = await newPage({ expectedErrors: /409/ });
  const [first, second, third] = weeks(0);
  await visit(page, server.link.replace("/?", "/runs/new?"));
  await page.getByLabel("File of answers", { exact: true }).setInputFiles(
    [first, second].map(({ name, content }) => ({
      name,
      mimeType: "text/csv",
      buffer: Buffer.from(content),
    })),
  );
  await page.getByText(/^2 quizzes, in the order "week1" and "week2"/).waitFor();

  const body = new FormData();
  for (const { name, content } of [first, second]) body.append("file", new File([content], name));
  const { id } = await (await server.asOwner("/api/uploads", { method: "POST", body })).json();
  const run = await finishedRun(server, { data: { upload: id }, skills: 1, threads: 1 });
  await visit(page, `${server.url}/runs/${run.id}`);
  await link(page, "Add this week's file").click();
  await arrive(page, "Add this week's file");
  await chooseFile(page, "Add this week's file", second.name, third.content);
  await page.getByText('Two files are called "week2.csv".').waitFor();
  await chooseFile(page, "Add this week's file", third.name, third.content);
  await page.getByText(/^3 quizzes/).waitFor();
  await button(page, "Start the run").click();
  await heading(page, "week1.csv and 2 other files").waitFor();
  const term = await latest();
  assert.deepEqual([
    term.summary.model.method,
    term.summary.model.students,
    term.summary.model.items,
  ], ["marginal", 40, 18]);

  const { rows: marks } = await api(server, "GET", `/runs/${term.id}/tables/term?format=json`);
  const [absentee] = marks.find((row) => row.includes("absent"));
  await visit(page, `${server.url}/runs/${term.id}/student?id=${absentee}`);
  await page.getByRole("region", { name: "Over the term" }).getByText("Absent").first().waitFor();
  const sheet = await server.asOwner(`/api/runs/${term.id}/sheets?student=${absentee}`);
  assert.match(await sheet.text(), /By quiz, week1: [^<]*absent/);

  await link(page, "Start a new class").click();
  await heading(page, 'A new class on the items of "week1.csv and 2 other files"').waitFor();
  await hydrated(page);
  await chooseFile(page, "File of answers", "Week 1.csv", weeks(40)[0].content);
  await page.getByText(/Found \d+ answers/).waitFor();
  await button(page, "Start the run").click();
  await heading(page, "Week 1.csv").waitFor();
  const next = await latest();
  const { rows } = await api(server, "GET", `/runs/${next.id}/tables/q?format=json`);
  assert.deepEqual([next.request.anchor, rows[0][0]], [term.id, "week1 / Q. 1"]);
});

Deno.test("an upload of several parts is read back whole", async () => {
  await using server = await startServer();
  const rows = Array.from({ length: 40_000 }, (_, at) => `student ${at},${at % 2},1`);
  const data = { upload: await upload(server, "large.csv", `Name,Q1,Q2\n${rows.join("\n")}`) };
  const { students, correct } = await api(server, "POST", "/inspect", { data });
  assert.deepEqual([students, correct], [40_000, 60_000]);
});
