import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { sweepSkills } from "../../lib/experiments/sweep/sweep.ts";
import { paperDesign } from "../../lib/experiments/synthetic/designs.ts";
import { simulate } from "../../lib/experiments/synthetic/simulate.ts";
import { fit } from "../../lib/mod.ts";
import { InputError } from "../../lib/text/errors.ts";
import { inScratchFolder, skillspace } from "../support/cli.ts";

const { responses } = simulate({ ...paperDesign("2q2"), students: 200, items: 60 });
const SMALL = { method: "joint", candidates: [1, 2], runs: 2 };

Deno.test("the sweep finds two skills, with the same result on workers as here", async () => {
  const options = { ...SMALL, candidates: [2, 1, 2] };
  const events = [];
  const onProgress = (event) => events.push(event);
  const spreadOut = await sweepSkills(responses, { ...options, threads: 2, onProgress });
  assert.deepEqual(spreadOut, await sweepSkills(responses, { ...options, threads: 1 }));
  assert.deepEqual(spreadOut, JSON.parse(JSON.stringify(spreadOut)));
  assert.deepEqual(spreadOut.candidates.map(({ skills }) => skills), [1, 2]);
  assert.equal(spreadOut.recommended, 2);
  assert.match(spreadOut.warnings[0], /Try larger/);
  assert.deepEqual(events.map(({ fraction }) => fraction), [0, 0.5, 1]);
  assert.equal(events[0].workers, 2);
});

Deno.test("with no options the sweep is the search that a default fit makes", async () => {
  const [sweep, model] = [await sweepSkills(responses), await fit(responses)];
  assert.deepEqual([sweep.recommended, sweep.skillsRange], [2, model.skillChoice.range]);
  assert.equal(model.skills.length, 2);
  const counts = ({ candidates }) => candidates.map(({ skills }) => skills);
  assert.deepEqual(counts(sweep), counts(model.skillChoice));
  const given = await sweepSkills(responses, { candidates: [1, 2], runs: 7, epochs: 150 });
  assert.deepEqual(given.candidates.map(({ runs }) => runs.length), [7, 7]);
});

Deno.test("a signal stops the sweep, on workers and here", async () => {
  for (const threads of [1, 2]) {
    const controller = new AbortController();
    let finished = 0;
    const onProgress = ({ done }) => (finished = done) === 1 && controller.abort();
    const options = {
      ...SMALL,
      candidates: [1, 2, 3, 4, 5],
      threads,
      signal: controller.signal,
      onProgress,
    };
    await assert.rejects(sweepSkills(responses, options), { name: "AbortError" });
    assert.ok(finished <= threads);
  }
});

Deno.test("a sweep that cannot work is refused, from inside a worker too", async () => {
  const changes = [{ candidates: [2] }, { candidates: [0, 1] }, { runs: 0 }, { threads: 0 }, {
    epochs: -1,
    threads: 2,
  }];
  for (const change of changes) {
    await assert.rejects(sweepSkills(responses, { ...SMALL, ...change }), InputError);
  }
  const tiny = simulate({ ...paperDesign("1a"), students: 5, items: 5 }).responses;
  await assert.rejects(sweepSkills(tiny), /at least 100 answers, and there are 25/);
});

Deno.test("dimensions prints its advice, and draws a page or an SVG", () =>
  inScratchFolder(async (folder) => {
    const file = "<b>.csv";
    await skillspace(["simulate", "1a", "--students", "60", "--out", file], { folder });
    const call = ["dimensions", file, ..."--method joint --candidates 1-2,4 --runs 2".split(" ")];
    const run = (...more) => skillspace([...call, "--threads", "1", ...more], { folder });

    const { recommended, candidates } = JSON.parse((await run("--json")).stdout);
    assert.deepEqual(candidates.map(({ skills }) => skills), [1, 2, 4]);
    assert.ok(!(await readdir(folder)).includes("dimensions.html"));

    assert.match((await run()).stdout, new RegExp(`Use ${recommended} skill`));
    const { document } = parseHTML(await readFile(join(folder, "dimensions.html"), "utf8"));
    assert.equal(document.querySelector("h1").textContent, "How many skills are in <b>.csv?");
    assert.equal(document.querySelectorAll("tbody tr").length, 3);

    await run("--out", "plot.svg");
    assert.match(await readFile(join(folder, "plot.svg"), "utf8"), /^<svg .*The sweep recommends/);
    for (const wrong of [["--out", file], ["--candidates", "5-2"], ["--candidates", "3"]]) {
      assert.equal((await run(...wrong)).code, 2);
    }
  }));
