import assert from "node:assert/strict";
import { logCsv } from "../../lib/experiments/learners/csv.ts";
import { simulateLearners } from "../../lib/experiments/learners/log.ts";
import { simulateMapLog } from "../../lib/experiments/learners/map-log.ts";
import { decodeModel, readResponses } from "../../lib/mod.ts";
import { trace } from "../../lib/models/trace.ts";
import { LearningSession } from "../../lib/practice/learning-session.ts";
import { browserTest, visit } from "../support/browser.ts";
import { api, finishedRun, modelBytes, QUICK_RUN, upload, waitForRun } from "../support/runs.ts";
import { startServer } from "../support/server.ts";
import { arrive, button, chooseFile, link } from "./support.ts";

const { curriculum, diaries } = simulateLearners({ seed: 2, students: 90, answers: 40, skills: 3 });
const LOG = [...logCsv(curriculum, diaries)].join("");

Deno.test("models of learning work through the API and on every page", async () => {
  await using server = await startServer();
  const data = { upload: await upload(server, "log.csv", LOG) };
  const { responses } = await readResponses(new TextEncoder().encode(LOG), { overTime: true });
  const [[student], [item]] = [responses.studentIds, responses.itemIds];
  const page = async (path) => {
    const response = await server.asOwner(path);
    assert.equal(response.status, 200, path);
    return await response.text();
  };
  const ids = [];
  for (const method of ["tracing", "pfa", "lfa", "bkt"]) {
    const { id, summary } = await finishedRun(server, { data, method, threads: 1 });
    ids.push(id);
    assert.equal(summary.model.responses, 90 * 40);
    const model = decodeModel(await modelBytes(server, id));
    const { predictions } = await api(server, "POST", `/runs/${id}/trace`, data);
    assert.deepEqual(predictions.map(({ probability }) => probability), [
      ...trace(model, responses).probabilities,
    ]);

    const session = new LearningSession(model);
    session.answer(item, true, { time: new Date("2026-01-01T00:00:00Z") });
    const answers = [{ item, correct: true, time: "2026-01-01T00:00:00Z" }];
    const time = Date.parse("2026-02-01T00:00:00Z") / 1000;
    assert.deepEqual(
      (await api(server, "POST", `/runs/${id}/next`, { answers, time })).items,
      session.next({ time }),
    );
    const rows = [answers[0], { item, correct: false, time }].map((row) => ({ student, ...row }));
    const traced = await api(server, "POST", `/runs/${id}/trace`, { responses: rows });
    assert.ok(Math.abs(traced.predictions[1].probability - session.chance(item, { time })) < 1e-6);
    assert.match(await page(`/runs/${id}`), /Learning curves/);
    assert.match(await page(`/runs/${id}/student?id=${student}`), /Skills through time/);
  }

  const [tracing] = ids;
  for (const tab of ["students", "items", "checks", "downloads", `item?id=${item}`]) {
    assert.doesNotMatch(await page(`/runs/${tracing}/${tab}`), /NaN|undefined/);
  }
  assert.equal((await api(server, "POST", `/runs/${tracing}/score`, data)).students.length, 90);
  assert.match(await page(`/api/runs/${tracing}/tables/history`), /^student,/);
  assert.match(
    (await api(server, "POST", "/runs", { data, method: "bkt", cut: 0.5 }, 400)).error,
    /is for a test/,
  );

  await api(server, "PATCH", `/runs/${tracing}`, { mastery: 0.7 });
  assert.match(await page(`/runs/${tracing}`), /Mastery is a chance of 70%/);
  const download = await server.asOwner(`/api/runs/${tracing}/shared-model`);
  const shared = decodeModel(await download.bytes());
  assert.deepEqual([shared.responses.studentIds, shared.mastery], [[], 0.7]);

  const compare = (runs) => page(`/runs/compare?${runs.map((id) => `run=${id}`).join("&")}`);
  assert.equal((await compare(ids)).match(/0\.\d{4} ± 0\.\d{4}/g).length, 3);
  const test = await finishedRun(server, { ...QUICK_RUN, data, method: "joint" });
  const mixed = await compare([tracing, test.id]);
  assert.match(mixed, /cannot be compared/);
  assert.doesNotMatch(mixed, /log loss/i);
});

Deno.test("ticked changes to a map make one new run, which has them", async () => {
  await using server = await startServer();
  const { attempts, faulty } = simulateMapLog({
    students: 250,
    answers: 80,
    skills: 4,
    itemsPerSkill: 6,
  });
  const rows = Array.from(
    attempts.item,
    (item, at) =>
      `s${attempts.student[at]},Q${item},${faulty.skills[faulty.needs[item][0]]},${
        attempts.correct[at]
      }`,
  );
  const log = ["student,item,skill,correct", ...rows].join("\n");
  const { id } = await finishedRun(server, {
    data: { upload: await upload(server, "log.csv", log) },
    method: "pfa",
  });
  const page = await (await server.asOwner(`/runs/${id}/map`)).text();
  const [, change] = /value="(\d+)"[^>]*> <strong>Split/.exec(page);
  const send = (ticks) =>
    server.asOwner(`/runs/${id}/map`, {
      method: "POST",
      body: new URLSearchParams(ticks),
      redirect: "manual",
    });
  assert.match(await (await send({})).text(), /Tick at least one/);
  const [first, second] = await Promise.all([send({ change }), send({ change })]);
  assert.equal(first.headers.get("location"), second.headers.get("location"));
  const { summary } = await waitForRun(server, first.headers.get("location").split("/").at(-1));
  assert.equal(summary.model.skills, 5);
});

browserTest(
  "the form knows practice, and a student's skills are drawn through time",
  async (newPage) => {
    await using server = await startServer();
    const page = await newPage({ colorScheme: "dark" });
    await visit(page, server.link.replace("/?", "/runs/new?"));
    await chooseFile(page, "File of answers", "log.csv", LOG);
    // Even before the file has been read.
    await page.getByText("Drop or choose another file").waitFor();
    await button(page, "Start the run").click();
    await arrive(page, "Learning curves");
    await link(page, "Students").click();
    await link(page, "Simulated 1").click();
    await arrive(page, "Skills through time");
    await page.getByLabel("What will they have kept by").fill("+30d");
    await page.keyboard.press("Enter");
    await page.getByRole("columnheader", { name: /^Kept 30 days/ }).waitFor();

    await visit(page, server.url);
    await button(page, "Follow simulated learners").click();
    await page.getByText("Simulated data").waitFor();
    await link(page, "Run again with changes").click();
    await page.getByText("This looks like practice").waitFor();
    assert.ok(await page.getByRole("radio", { name: /^Practice over time/ }).isChecked());
  },
);
