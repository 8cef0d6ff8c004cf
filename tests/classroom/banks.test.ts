import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { readResponses } from "../../lib/attempts/read-responses.ts";
import { REST_MS } from "../../lib/classroom/history.ts";
import { questionsIn } from "../banks/support.ts";
import { inScratchFolder } from "../support/cli.ts";
import { api, waitForRun } from "../support/runs.ts";
import { startServer } from "../support/server.ts";
import {
  createBank,
  createClass,
  dashboardOf,
  joinClass,
  learnerWith,
  postJoin,
} from "./school.ts";

const GIFT = `$CATEGORY: Rivers, lakes

// Hint: It is in Africa.
Longest river? {=Amazon ~Nile ~Danube}

Deepest lake? {=Baikal}`;

Deno.test("a reworded question is a new one, and earlier answers keep their verdicts", async () => {
  await using server = await startServer();
  const bank = await createBank(server, GIFT);
  const [{ id, question }, lake] = bank.questions;
  const group = await createClass(server, "Year 7", [bank.id]);
  const learners = [];
  for (const name of "ABCDEFG") learners.push(await joinClass(server, group, name));
  const late = learners.pop();
  const shown = await late.open(id);
  for (const one of learners) await one.answer(await one.open(id), { answer: "Nile" });
  const before = await dashboardOf(server, group);
  assert.match(before.questions.faults[0].message, /6 of 6 answered “Nile”/);
  assert.deepEqual(before.mistakes.map(({ label, learners }) => [label, learners]), [[
    "Answered “Nile”",
    6,
  ]]);

  const answers = question.answers.map((answer) => ({ ...answer, right: answer.text === "Nile" }));
  const path = `/banks/${bank.id}/questions/${id}`;
  const edit = { question: { ...question, text: "Africa's longest river?", answers }, version: 1 };
  for (const _ of [1, 2]) assert.equal((await api(server, "PUT", path, edit)).version, 2);
  await api(server, "PUT", path, { question, version: 1 }, 409);
  assert.equal((await late.answer(shown, { answer: "Amazon" })).verdict.outcome, "correct");
  const again = await learners[0].open(id);
  assert.match(again.prompt.paragraphs[0], /Africa/);
  assert.equal((await learners[0].answer(again, { answer: "Nile" })).verdict.outcome, "correct");
  assert.deepEqual((await dashboardOf(server, group)).questions.faults, []);

  const run = await waitForRun(server, (await api(server, "POST", `/classes/${group.id}/run`)).id);
  assert.equal(run.status, "done", run.error);
  assert.match(
    await (await server.asOwner(`/api/runs/${run.id}/tables/q`)).text(),
    /"Rivers, lakes".*Africa's longest river\?/s,
  );

  const exported = await (await server.asOwner(`/api/banks/${bank.id}/export?format=gift`)).text();
  assert.deepEqual(await questionsIn(exported), [edit.question, lake.question]);
  const { added } = await api(server, "POST", `/banks/${bank.id}/questions`, {
    questions: await questionsIn(
      await (await server.asOwner(`/api/banks/${bank.id}/export`)).text(),
    ),
  });
  assert.deepEqual(added, []);

  await api(server, "DELETE", `/banks/${bank.id}`, undefined, 409);
  await api(server, "PATCH", `/classes/${group.id}`, { banks: ["naive-bayes"] });
  await api(server, "DELETE", `/banks/${bank.id}`);
  await late.call("/variants", { exercise: id }, 404);
  const csv = await (await server.asOwner(`/api/classes/${group.id}/attempts`)).text();
  assert.match(
    csv,
    /^A,q1,0,.*,1,Longest river\?,wrong\nA,q1,1,.*,2,Africa's longest river\?,right$/m,
  );
  const { responses } = await readResponses(csv, { name: "class.csv" });
  assert.deepEqual([responses.itemIds, responses.correct.length], [[id], 7]);
});

Deno.test("a class keeps to its banks, from none of their questions to two banks' worth", () =>
  inScratchFolder(async (data) => {
    let code, view;
    {
      await using server = await startServer({ data });
      const empty = await api(server, "POST", "/banks", { name: "Empty" }, 201);
      const group = await createClass(server, "Year 7", [empty.id]);
      const ada = await joinClass(server, group, "Ada");
      assert.equal((await ada.view()).suggestion, null);
      for (
        const response of [await ada.fetch("/me"), await server.asOwner(`/classes/${group.id}`)]
      ) {
        assert.equal(response.status, 200, await response.text());
      }
      await ada.call("/variants", {}, 404);
      const bank = await createBank(server, GIFT);
      const [river, lake] = bank.questions.map(({ id }) => id);
      await ada.call("/variants", { exercise: river }, 404);
      for (const [banks, status] of [[[], 400], [["lost"], 404], [[bank.id, "naive-bayes"], 200]]) {
        await api(server, "PATCH", `/classes/${group.id}`, { banks, lessons: 1 }, status);
      }
      const first = await ada.open();
      await ada.hint(first, 0);
      assert.deepEqual([
        first.prompt.exercise,
        (await ada.open(undefined, first.id)).prompt.exercise,
      ], [river, lake]);
      for (const _ of [1, 2, 3, 4]) await ada.answer(await ada.open(lake), { answer: "baikal" });
      [code, view] = [ada.code, await ada.view()];
      assert.deepEqual(view.states.slice(0, 3), ["unsolved", "proficient", null]);
      assert.deepEqual([view.skills[0].responses, view.skills[0].state], [2, "learning"]);
    }
    await using server = await startServer({ data });
    const ada = learnerWith(server, (await postJoin(server, { private: code })).cookie);
    assert.deepEqual((await ada.view()).states, view.states);
  }));

Deno.test("a missed question is a retry at first, and is asked afresh after a break", async () => {
  await using server = await startServer();
  const group = await createClass(server, "Year 7", [(await createBank(server, GIFT)).id]);
  const ada = await joinClass(server, group, "Ada");
  const missed = await ada.open("q2");
  await ada.answer(missed, { answer: "Erie" });
  assert.equal((await ada.open("q2")).id, missed.id);
  using database = new DatabaseSync(`${server.data}/skillspace.db`, { timeout: 5000 });
  database.prepare("UPDATE attempts SET at = at - ?").run(REST_MS);
  await ada.answer(await ada.open("q2"), { answer: "Baikal" });
  const { responses, right } = await ada.view();
  assert.deepEqual([responses, right], [2, 1]);
});

Deno.test("a variant left open by the first release is graded as it was shown", async () => {
  await using server = await startServer();
  const ada = await joinClass(server, await createClass(server), "Ada");
  using database = new DatabaseSync(`${server.data}/skillspace.db`, { timeout: 5000 });
  const stored = (seed) => ({
    id: database.prepare(
      "INSERT INTO variants (learner_id, exercise, seed, drawn_at, hints) VALUES (1, ?, ?, 0, 1)",
    )
      .run("losses-for-slope", seed).lastInsertRowid,
  });
  const [unchanged, changed] = [1099511627777, 1099511627778];
  assert.equal(stored(unchanged).id, (await ada.open("losses-for-slope")).id);
  const { verdict } = await ada.answer(stored(changed), { miss: "88", alarm: "34" });
  assert.equal(verdict.outcome, "correct");
});
