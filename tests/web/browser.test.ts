import assert from "node:assert/strict";
import { join } from "node:path";
import {
  assertAccessible,
  assertFitsWidth,
  browserTest,
  hydrated,
  PHONE,
  visit,
} from "../support/browser.ts";
import { inScratchFolder, ROOT, skillspace } from "../support/cli.ts";
import { api, EXAMPLE, finishedRun, LONG_RUN, QUICK_RUN, upload } from "../support/runs.ts";
import { startServer } from "../support/server.ts";
import { arrive, button, chooseFile, heading, link } from "./support.ts";

browserTest("a Moodle export becomes a model that the command line reads", async (newPage) => {
  await using server = await startServer();
  // It holds the queue, so that ours is seen waiting however quick it is.
  const earlier = await api(server, "POST", "/runs", LONG_RUN);
  const page = await newPage();
  await visit(page, server.link);
  await arrive(page, "See the skills behind the scores");
  await link(page, "Use my own file").click();
  await arrive(page, "New run");

  await page.getByLabel("File of answers").setInputFiles(
    join(ROOT, "tests/fixtures/answers/moodle-grades.csv"),
  );
  await page.getByText("a Moodle grades report").waitFor();
  await page.getByText("Found 23 answers.").waitFor();
  await page.getByText("Correct how the file is read").click();
  await page.getByLabel("A blank means").selectOption("Wrong");
  await page.getByText("Found 24 answers.").waitFor();
  await assertAccessible(page);
  await button(page, "Start the run").click();
  await arrive(page, "Waiting for earlier runs");
  await api(server, "POST", `/runs/${earlier.id}/cancel`);
  await arrive(page, "Precision");

  await button(page, "Rename").click();
  await page.getByLabel("Skill 1", { exact: true }).fill("Fractions");
  await assertAccessible(page);
  await page.keyboard.press("Enter");
  await heading(page, "Fractions").waitFor();
  await link(page, "Students").click();
  await link(page, "zoe@example.org").click();
  await arrive(page, "To practise next");
  await page.getByText("zoe@example.org", { exact: true }).waitFor();
  await page.getByText(/^3.3\d of 10/).first().waitFor();
  await page.getByRole("img", { name: /level of zoe/ }).waitFor();

  await link(page, "Downloads").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    link(page, "Download the model").click(),
  ]);
  assert.equal(download.suggestedFilename(), "moodle-grades.skillspace");
  await inScratchFolder(async (folder) => {
    await download.saveAs(join(folder, "model"));
    const { stdout } = await skillspace(["export", "model", "--table", "students"], { folder });
    assert.match(stdout, /^student,Fractions[^]*\nzoe@example\.org,\d/);
  });
});

browserTest(
  "a refused file keeps the form, and a run is watched, cancelled and deleted",
  async (newPage) => {
    await using server = await startServer();
    const page = await newPage({ ...PHONE, colorScheme: "dark", expectedErrors: /status of 400/ });
    await visit(page, server.link.replace("/?", "/runs/new?"));
    await page.getByLabel("Name (optional)").fill("Mock exam");
    const marks = "student,item,correct\na,q1,1\nb,q1,0\nc,q1,perhaps\n";
    await chooseFile(page, "File of answers", "marks.csv", marks);
    assert.match(await page.getByRole("alert").textContent(), /marks\.csv.*line 4.*perhaps/i);
    await arrive(page, "New run");

    await page.getByLabel("A synthetic set").check();
    await page.getByLabel("A set number").check();
    await page.getByText("All settings").click();
    await page.getByLabel("Most epochs").fill("1000000");
    await page.getByLabel("Threads").fill("1");
    await page.keyboard.press("Enter");
    await page.getByRole("img", { name: /Log loss by epoch/ }).waitFor();
    await button(page, "Cancel").click();
    await arrive(page, "This run was cancelled");

    await link(page, "Run again with changes").click();
    assert.equal(await page.getByLabel("Name (optional)").inputValue(), "Mock exam (2)");
    assert.equal(await page.getByLabel("Most epochs").inputValue(), "1000000");
    await page.goBack();
    await hydrated(page);
    await button(page, "Delete").click();
    await button(page, "Delete for good").click();
    await arrive(page, "No runs yet");
  },
);

browserTest("ids and names that look like markup stay text on every page", async (newPage) => {
  await using server = await startServer();
  const evil = "<script>alert(1)</script>";
  const [student, item] = [`${evil}/../&id=?#`, `'><img src=x>${evil}`];
  const rows = Array.from(
    { length: 30 },
    (_, at) => `${at ? `s${at}` : student},${at % 2},${+(at > 9)},${+(at > 19)}`,
  );
  const data = {
    upload: await upload(server, evil, [`student,${item},q2,q3`, ...rows].join("\n")),
  };
  const q = {
    upload: await upload(server, "q.csv", `item,skill\n${item},${evil}\nq2,${evil}\nq3,b\n`),
  };
  const { id } = await finishedRun(server, { ...QUICK_RUN, data, q });
  const other = await finishedRun(server, { ...QUICK_RUN, data, method: "joint" });

  const page = await newPage({ ...PHONE, expectedErrors: /status of 404/ });
  await visit(page, server.link);
  const paths = [
    "/runs",
    `/runs/new?from=${id}`,
    `/runs/compare?run=${id}&run=${other.id}`,
    ...["", "/students", "/items", "/checks", "/downloads"].map((tab) => `/runs/${id}${tab}`),
    `/runs/${other.id}/student?id=${encodeURIComponent(student)}`,
    `/runs/${id}/item?id=${encodeURIComponent(item)}`,
    `/runs/${id}/item?id=${evil}`,
    `/api/runs/${id}/report`,
  ];
  for (const path of paths) {
    const response = await visit(page, server.url + path);
    assert.equal(response.status(), path.endsWith(evil) ? 404 : 200, path);
    assert.ok((await page.locator("body").innerText()).includes(evil), path);
    assert.equal(await page.locator("img[src=x]").count(), 0, path);
    // Fresh sends islands' props inside a script, where only a closing tag needs escaping.
    assert.ok(!(await response.text()).includes(evil), path);
    const scripts = await page.locator("script").allTextContents();
    assert.ok(!scripts.some((text) => text.startsWith("alert")), path);
    await assertAccessible(page);
    await assertFitsWidth(page);
  }
});

browserTest("charts lead to their items, and experiments are runs too", async (newPage) => {
  await using server = await startServer();
  const page = await newPage({ colorScheme: "dark" });
  await visit(page, server.link);
  await button(page, "Run the example").click();
  await arrive(page, "What each item needs");
  const cell = page.locator("[data-mark=cell]").nth(1).locator("rect").first();
  await cell.hover({ force: true });
  await page.locator(".live-chart.linked").getByText("Item1 needs").waitFor();
  await cell.click({ force: true });
  await arrive(page, "Item1");

  const quick = { epochs: 20, threads: 1 };
  const sweep = await finishedRun(server, {
    kind: "dimensions",
    data: EXAMPLE,
    candidates: [1, 2],
    runs: 1,
    ...quick,
  });
  await visit(page, `${server.url}/runs/${sweep.id}`);
  await arrive(page, "How many skills?");
  await page.getByRole("link", { name: /^Fit \d skill/ }).click();
  assert.equal(await page.getByLabel("Number of skills").inputValue(), sweep.summary.headline[0]);

  const paper = await finishedRun(server, {
    kind: "reproduce",
    sets: ["2q2"],
    methods: ["joint"],
    quick: true,
    threads: 1,
  });
  await visit(page, `${server.url}/runs/${paper.id}`);
  await arrive(page, "Figure 4. Two skills and their gates");
  for (const { id } of [sweep, paper]) {
    assert.match(await (await server.asOwner(`/api/runs/${id}/report`)).text(), /<svg/);
  }
});
