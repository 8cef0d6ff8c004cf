import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate, setTimeout } from "node:timers/promises";
import { readResponses } from "../../lib/attempts/read-responses.ts";
import { decodeModel } from "../../lib/models/file/model-file.ts";
import { Flusher } from "../../lib/server/store/flusher.ts";
import { inScratchFolder, skillspace } from "../support/cli.ts";
import { api, modelBytes, waitForRun } from "../support/runs.ts";
import { startServer } from "../support/server.ts";
import { killUnderLoad } from "./crowd.ts";
import {
  createClass,
  dashboardOf,
  folderText,
  joinClass,
  learnerWith,
  peek,
  postJoin,
} from "./school.ts";
import { COURSE } from "./simulation.ts";

const exportOf = async (server, { id }) =>
  await (await server.asOwner(`/api/classes/${id}/attempts`)).bytes();

async function answerOnce(learner, posterior) {
  await learner.answer(await learner.open("rare-disease"), { posterior });
}

Deno.test("the demo class is refitted by itself, read by train, and opened as a run", async () => {
  await using server = await startServer();
  const demo = await api(server, "POST", "/classes/demo");
  assert.deepEqual([demo.simulated, demo.code], [true, null]);
  let shown = await dashboardOf(server, demo);
  assert.equal(shown.class.model.basis, "priors");
  for (let polls = 0; shown.class.model.basis === "priors"; polls++) {
    assert.ok(polls < 600, "No refit came.");
    await setTimeout(200);
    shown = await dashboardOf(server, demo);
  }
  assert.equal(shown.skills.toSorted((a, b) => a.chance - b.chance)[0].name, "Logarithms");
  assert.ok(shown.learners.some(({ need }) => need));

  const total = (key) => shown.learners.reduce((sum, learner) => sum + learner[key], 0);
  const csv = await exportOf(server, demo);
  assert.equal(new TextDecoder().decode(csv).trim().split("\n").length, total("attempts") + 1);
  await inScratchFolder(async (folder) => {
    writeFileSync(join(folder, "class.csv"), csv);
    const args = ["train", "class.csv", "--skills", "2", "--threads", "1", "--json"];
    const { code, stdout, stderr } = await skillspace(args, { folder });
    assert.equal(code, 0, stderr);
    assert.equal(JSON.parse(stdout).responses, total("responses"));
  });

  const run = await waitForRun(server, (await api(server, "POST", `/classes/${demo.id}/run`)).id);
  assert.equal(run.status, "done", run.error);
  assert.match(run.name, /simulated/);
  const { responses, skills } = decodeModel(await modelBytes(server, run.id));
  assert.deepEqual(skills.toSorted(), COURSE.skills.toSorted());
  assert.equal(responses.correct.length, total("responses"));
  assert.equal(responses.correct.filter(Boolean).length, total("right"));
  assert.ok(responses.itemIds.includes("A positive test") && responses.weight === undefined);
});

Deno.test("awkward names come back from the export, and no spreadsheet runs them", async () => {
  await using server = await startServer();
  const group = await createClass(server, 'Year "9"/b');
  const names = ["=1+1", 'Smith, "Jo"', "007", "7", "李雷", "Nan", "NA", "Total", "student"];
  for (const name of names) await answerOnce(await joinClass(server, group, name), "-5");
  const csv = await exportOf(server, group);
  assert.doesNotMatch(new TextDecoder().decode(csv), /^"?=/m);
  const { responses } = await readResponses(csv, { name: "class.csv" });
  assert.deepEqual(responses.studentIds, names);
});

Deno.test("deleting a learner or a class leaves no trace, in runs or on the disk", async () => {
  await using server = await startServer();
  const [group, other] = [await createClass(server, "Doomed"), await createClass(server)];
  await answerOnce(await joinClass(server, other, "Bystander"), "0.7770");
  await api(server, "POST", `/classes/${group.id}/run`, undefined, 409);
  await answerOnce(await joinClass(server, group, "Remains"), "0.5550");
  const earlier = await api(server, "POST", `/classes/${group.id}/run`);
  const leaver = await joinClass(server, group, "Leaver");
  await answerOnce(leaver, "0.1234567");
  await api(server, "POST", `/classes/${group.id}/run`);
  const runIds = async () => (await api(server, "GET", "/runs")).runs.map(({ id }) => id);
  assert.match(folderText(server.data), /0\.1234567/);

  const [{ id }] = (await dashboardOf(server, group)).learners;
  await api(server, "DELETE", `/classes/${other.id}/learners/${id}`, undefined, 404);
  await api(server, "DELETE", `/classes/${group.id}/learners/${id}`);
  await leaver.call("", undefined, 403);
  assert.deepEqual(await runIds(), [earlier.id]);
  assert.doesNotMatch(folderText(server.data), /Leaver|0\.1234567/);

  await api(server, "DELETE", `/classes/${group.id}`);
  assert.deepEqual(await runIds(), []);
  assert.doesNotMatch(folderText(server.data), /Doomed|Remains|0\.5550/);
  assert.equal((await dashboardOf(server, other)).learners[0].attempts, 1);
});

Deno.test("a backup taken during answers restores the class on another server", async () => {
  await using server = await startServer();
  const group = await createClass(server);
  const [ada, bo] = [await joinClass(server, group, "Ada"), await joinClass(server, group, "Bo")];
  await answerOnce(ada, "-1");
  const answering = Promise.all([1, 2, 3, 4, 5, 6].map((count) => answerOnce(bo, `-${count}`)));
  const backup = await (await server.asOwner("/api/whole-backup")).bytes();
  await answering;
  await inScratchFolder(async (data) => {
    writeFileSync(join(data, "skillspace.db"), backup);
    await using restored = await startServer({ data });
    using database = peek(restored);
    assert.deepEqual(database.all("PRAGMA integrity_check"), [{ integrity_check: "ok" }]);
    const { cookie } = await postJoin(restored, { private: ada.code });
    assert.deepEqual(
      (await learnerWith(restored, cookie).view()).states,
      (await ada.view()).states,
    );
  });
});

Deno.test("killing the server under load loses no acknowledged attempt", async () => {
  const { acknowledged, lost, doubled, errors } = await killUnderLoad({ learners: 8, kills: 2 });
  assert.ok(acknowledged >= 16);
  assert.deepEqual({ lost, doubled, errors }, { lost: 0, doubled: 0, errors: 0 });
});

Deno.test("a flush waits for a sync that began after it, and outlives a failed one", async () => {
  const syncs = [];
  const flusher = new Flusher(() => syncs[syncs.push(Promise.withResolvers()) - 1].promise);
  const first = flusher.flush();
  await setImmediate();
  let finished = 0;
  const later = [1, 2, 3].map(() => flusher.flush().then(() => finished++));
  syncs[0].reject(new Error("The disk failed."));
  await assert.rejects(first, /disk failed/);
  await setImmediate();
  assert.deepEqual([syncs.length, finished], [2, 0]);
  syncs[1].resolve();
  await Promise.all(later);
  assert.deepEqual([syncs.length, finished], [2, 3]);
});
