import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pairsFrom, responsesFrom } from "../../lib/attempts/from-rows.ts";
import { decodeModel } from "../../lib/models/file/model-file.ts";
import { predict } from "../../lib/models/predict.ts";
import { score } from "../../lib/models/score.ts";
import { nextItems } from "../../lib/practice/next.ts";
import { inScratchFolder, ROOT, skillspace } from "../support/cli.ts";
import {
  api,
  EXAMPLE,
  finishedRun,
  modelBytes,
  QUICK_RUN,
  upload,
  waitForRun,
} from "../support/runs.ts";
import { startServer } from "../support/server.ts";

const MOODLE = readFileSync(join(ROOT, "tests/fixtures/answers/moodle-grades.csv"));

Deno.test("a run agrees with the command line and the library", async (t) => {
  await using server = await startServer();
  const { id, curve } = await finishedRun(server);
  const bytes = await modelBytes(server, id);
  const model = decodeModel(bytes);
  const text = async (path) => await (await server.asOwner(`/api/runs/${id}${path}`)).text();

  await t.step("the model and its tables", () =>
    inScratchFolder(async (folder) => {
      await skillspace(["train", "--skills", "2", "--epochs", "40", "--out", "m"], { folder });
      assert.deepEqual(await Deno.readFile(join(folder, "m")), bytes);
      const exported = await skillspace(["export", "m", "--table", "items"], { folder });
      assert.equal(await text("/tables/items"), exported.stdout);
      assert.equal(JSON.parse(await text("/tables/q?format=json")).rows.length, 20);
      assert.ok(curve.at(-1).loss < curve[0].loss);
    }));

  await t.step("predict, from JSON or an upload", async () => {
    const pairs = [{ student: "s2", item: "Item3" }, { student: "nobody", item: "Item1" }];
    const { probabilities, warnings, notices } = predict(model, pairsFrom(pairs));
    const predictions = pairs.map((pair, at) => ({ ...pair, probability: probabilities[at] }));
    const file = await upload(server, "pairs.csv", "student,item\ns2,Item3\nnobody,Item1\n");
    for (const body of [{ pairs }, { upload: file }]) {
      assert.deepEqual(await api(server, "POST", `/runs/${id}/predict`, body), {
        predictions,
        // This fit was cut short, which the API repeats with its results.
        warnings: [model.training.warnings[0], ...warnings],
        notices: JSON.parse(JSON.stringify([model.training.notices[0], ...notices])),
      });
    }
  });

  await t.step("score and next", async () => {
    const responses = [1, 0, 1].map((correct, at) => ({
      student: "new",
      item: `Item${at + 1}`,
      correct,
      // Fields that this model has no use for.
      time: "noon",
      mark: 7,
    }));
    const { students: [scored] } = await api(server, "POST", `/runs/${id}/score`, { responses });
    assert.deepEqual(scored.skills.map(({ low }) => low), [
      ...score(model, responsesFrom(responses)).low,
    ]);
    const next = (body) => api(server, "POST", `/runs/${id}/next`, body);
    assert.deepEqual(
      (await next({ student: "s1", count: 2 })).items,
      nextItems(model, "s1", { count: 2 }),
    );
    assert.equal((await next({ answers: responses, count: 99 })).items.length, 17);
  });

  await t.step("sorted pages, and a comparison on the same answers", async () => {
    const page = async (path) => await (await server.asOwner(path)).text();
    const html = await page(`/runs/${id}/items?sort=2&order=descending`);
    const passed = [...html.matchAll(/>536<\/td><td[^>]*>(\d+)%/g)].map(([, share]) => +share);
    assert.equal(passed.length, 20);
    assert.deepEqual(passed, passed.toSorted((a, b) => b - a));
    const rival = await finishedRun(server, { ...QUICK_RUN, skills: 1 });
    assert.match(await page(`/runs/compare?run=${id}&run=${rival.id}`), /0\.\d{4} ± 0\.\d{4}/);
  });

  await t.step("new names reach the model, its pages and its report", async () => {
    await api(server, "PATCH", `/runs/${id}`, { skills: ["Same", "Same"], name: "No" }, 400);
    const run = await api(server, "PATCH", `/runs/${id}`, { skills: { "Skill 2": "Borrowing" } });
    assert.equal(run.name, "Fraction subtraction");
    assert.deepEqual(decodeModel(await modelBytes(server, id)).skills, ["Skill 1", "Borrowing"]);
    assert.match(await text("/report"), /Borrowing/);
    assert.match(await (await server.asOwner(`/runs/${id}/students`)).text(), /Borrowing/);
  });
});

Deno.test("an upload is read as asked, and goes with its last run", async () => {
  await using server = await startServer();
  const body = new FormData();
  body.set("file", new File([MOODLE], "quiz.csv"));
  const sent = await (await server.asOwner("/api/uploads", { method: "POST", body })).json();
  const data = { upload: sent.id, reading: { blank: "wrong" } };
  const { layout, responses } = await api(server, "POST", "/inspect", { data });
  assert.deepEqual([layout, responses], ["moodle", 24]);

  const first = await finishedRun(server, { ...QUICK_RUN, data });
  assert.deepEqual([first.name, first.summary.model.responses], ["quiz.csv", 24]);
  const second = await api(server, "POST", `/runs/${first.id}/again`, { seed: 7, epochs: null });
  assert.deepEqual(second.request, { kind: "fit", data, skills: 2, seed: 7, threads: 1 });
  await api(server, "DELETE", `/runs/${first.id}`);
  await api(server, "DELETE", `/uploads/${sent.id}`, undefined, 409);
  await api(server, "DELETE", `/runs/${second.id}`);
  await api(server, "POST", "/inspect", { data }, 404);
  for (const file of ["skillspace.db", "skillspace.db-wal"]) {
    assert.ok(!readFileSync(join(server.data, file)).includes("zoe@example.org"), file);
  }
});

Deno.test("a renamed skill has its new name in the run's warnings", async () => {
  await using server = await startServer();
  const rows = Array.from({ length: 19 }, (_, at) => `Item${at + 1},Sums`);
  const q = { upload: await upload(server, "q.csv", ["item,skill", ...rows].join("\n")) };
  const { id } = await finishedRun(server, { data: EXAMPLE, q, epochs: 20, threads: 1 });
  const { summary } = await api(server, "PATCH", `/runs/${id}`, { skills: { Other: "Signs" } });
  assert.match(summary.warnings.join(), /skill "Signs" stands in/);
  assert.doesNotMatch(await (await server.asOwner(`/runs/${id}`)).text(), /Other/);
});

Deno.test("a wrong request is told what is wrong", async () => {
  await using server = await startServer();
  const cases = [
    [{}, 400, /"data" is missing/],
    [{ data: { file: "a" } }, 400, /data: it must have "upload"/],
    [{ data: { synthetic: "3a" } }, 400, /data\.synthetic/],
    [{ data: EXAMPLE, skill: 3 }, 400, /no field "skill"/],
    [{ data: EXAMPLE, skills: 0 }, 400, /`skills` takes a whole number from 1 up to 256/],
    [{ data: EXAMPLE, name: " " }, 400, /name: it must be text/],
    [{ kind: "guess" }, 400, /kind/],
    [
      { data: { upload: "a", reading: { pass: 2 } } },
      400,
      /`pass` takes a number from 0.001 up to 1, not 2/,
    ],
    [{ data: { upload: "a" } }, 404, /no upload "a"/],
    [{ data: EXAMPLE, anchor: "a" }, 404, /no run "a"/],
    [null, 400, /Expected Object/],
  ];
  for (const [request, status, message] of cases) {
    assert.match((await api(server, "POST", "/runs", request, status)).error, message);
  }
  assert.deepEqual(await api(server, "GET", "/runs"), { runs: [] });

  const { id } = await api(server, "POST", "/runs", { data: EXAMPLE, q: "data", skills: 3 });
  assert.match((await waitForRun(server, id)).error, /Q-matrix has 8 skills/);
  assert.match((await api(server, "GET", `/runs/${id}/model`, undefined, 409)).error, /"failed"/);
});
