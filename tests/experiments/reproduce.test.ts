import assert from "node:assert/strict";
import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { reproductionPage } from "../../lib/charts/reproduction-page.tsx";
import { paperTables } from "../../lib/experiments/reproduction/paper-tables.ts";
import { reproduce } from "../../lib/experiments/reproduction/reproduce.ts";
import { assertAccessible, assertFitsWidth, browserTest, PHONE } from "../support/browser.ts";
import { inScratchFolder, skillspace } from "../support/cli.ts";

let cached;
const twoSkills = () => cached ??= reproduce({ sets: ["2q2"], seeds: 2, quick: true, threads: 1 });

Deno.test("both estimators recover 2q2, by every measure", async () => {
  const [{ published, estimators }] = (await twoSkills()).sets;
  assert.deepEqual(estimators.map(({ method }) => method), ["joint", "marginal"]);
  for (const { runs, summary } of estimators) {
    assert.equal(summary.rho.mean, (runs[0].rho + runs[1].rho) / 2);
    assert.notEqual(runs[0].rho, runs[1].rho);
    for (const run of runs) {
      assert.ok(run.rho > published.rho - 0.04);
      assert.ok(Math.abs(run.accuracy - run.selfAccuracy) < 0.02);
      assert.ok(Math.abs(run.kappa - run.selfKappa) < 0.04);
      assert.ok(run.logLoss > run.selfLogLoss && run.logLoss < run.selfLogLoss + 0.04);
      assert.ok(run.t < -10 && run.studentT < -10 && run.tP < 0.01);
      assert.ok(run.thetaRho > 0.9 && run.betaRho > 0.8 && run.qF1 > 0.8);
      assert.ok(run.thetaError < 1 && run.betaError < 1.5);
    }
  }
});

Deno.test("the result is plain JSON, and the page is drawn from that alone", async () => {
  const result = await twoSkills();
  const copy = JSON.parse(JSON.stringify(result));
  assert.deepEqual(copy, result);
  const page = reproductionPage(copy);
  assert.doesNotMatch(page, /NaN|undefined|<script|https?:|⚠/);

  const { document } = parseHTML(page);
  const texts = (selector, root = document) =>
    Array.from(root.querySelectorAll(selector), (node) => node.textContent);
  const [joint, marginal] = result.sets[0].estimators
    .map(({ summary: { rho } }) => `${rho.mean.toFixed(3)}±${rho.sd.toFixed(3)}`);
  const row = texts("td", document.querySelector('[aria-label^="Table 2"]'));
  assert.deepEqual(row.slice(0, 4), ["0.987", joint, marginal, "0.801"]);
  assert.deepEqual(texts("#figures .chart-title"), [
    "joint: items",
    "marginal: items",
    "joint: students",
    "marginal: students",
  ]);
});

Deno.test("a table names any run that is not significant", async () => {
  const result = structuredClone(await twoSkills());
  const note = () => paperTables(result).find(({ title }) => title.startsWith("Table 3.")).note;
  assert.match(note(), /Every run has p < 0\.01\.$/);
  result.sets[0].estimators[1].runs[1].tP = 0.2;
  assert.match(note(), /except for marginal on 2q2\.$/);
});

Deno.test("the paper's start reaches joint's fit", async () => {
  const options = { sets: ["2q2"], methods: ["joint"], quick: true, figures: false };
  const [{ estimators: [told] }] = (await reproduce({ ...options, paperStart: true })).sets;
  const [{ estimators: [untold] }] = (await twoSkills()).sets;
  assert.equal(told.runs[0].selfKappa, untold.runs[0].selfKappa);
  assert.notEqual(told.runs[0].rho, untold.runs[0].rho);
});

browserTest("the page is accessible and fits a phone, in light and dark", async (newPage) => {
  const html = reproductionPage(await twoSkills());
  for (const options of [{}, { ...PHONE, colorScheme: "dark" }]) {
    const page = await newPage(options);
    await page.setContent(html);
    await assertFitsWidth(page);
    await assertAccessible(page);
  }
});

Deno.test("unknown or empty choices are refused", async () => {
  await assert.rejects(reproduce({ sets: ["3a"] }), /`sets` takes .* not \["3a"\]/);
  await assert.rejects(reproduce({ methods: [] }), /one or more of joint, marginal/);
  await assert.rejects(reproduce({ seeds: 0 }), /`seeds` takes/);
});

Deno.test("reproduce writes the page and the JSON, and prints a Markdown table", () =>
  inScratchFolder(async (folder) => {
    const call = "reproduce --quick --methods joint --sets 10q3,5a,10a --out out/r.html".split(" ");
    const { code, stdout } = await skillspace(call, { folder });
    assert.equal(code, 0);
    const { sets } = JSON.parse(await readFile(join(folder, "out/r.json"), "utf8"));
    const rows = stdout.split("\n").map((line) => line.split("|").slice(1, 4).map((x) => x.trim()));
    assert.deepEqual(rows[0], ["Set", "paper ρ", "joint ρ"]);
    assert.deepEqual(rows[2], ["5a", "0.961", sets[0].estimators[0].summary.rho.mean.toFixed(3)]);
    const page = await readFile(join(folder, "out/r.html"), "utf8");
    assert.deepEqual(page.match(/(?<=<h3>Figure )\d/g), ["3", "5", "6"]);
  }));

Deno.test("reproduce refuses a wrong call or a bad path before it fits", () =>
  inScratchFolder(async (folder) => {
    await mkdir(join(folder, "reproduction.html"));
    assert.match((await skillspace(["reproduce"], { folder })).stderr, /it is a folder/);
    assert.equal((await skillspace(["reproduce", "--sets", "1a,9z"], { folder })).code, 2);
  }));
