import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readFileSync, writeFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { SOLUTION_MS } from "../../lib/classroom/history.ts";
import { PNG, questionsIn } from "../banks/support.ts";
import { inScratchFolder } from "../support/cli.ts";
import { api } from "../support/runs.ts";
import { startServer } from "../support/server.ts";
import {
  createBank,
  createClass,
  dashboardOf,
  folderText,
  joinClass,
  learnerWith,
  postJoin,
} from "./school.ts";

Deno.test("a teacher's questions in a class", async (test) => {
  await using server = await startServer();
  using database = new DatabaseSync(`${server.data}/skillspace.db`, { timeout: 5000 });

  /** Each step has a bank and a class of its own. */
  const step = (name, gift, size, work) =>
    test.step(name, async () => {
      const bank = await createBank(server, gift);
      const group = await createClass(server, "Year 7", [bank.id]);
      const learners = [];
      for (let at = 0; at < size; at++) learners.push(await joinClass(server, group, `L${at}`));
      const ids = bank.questions.map(({ id }) => id);
      const path = (at) => `/banks/${bank.id}/questions/${ids[at]}`;
      await work({
        ...{ bank, group, learners, ids, path },
        give: async (learner, answer, at = 0) =>
          await learner.answer(await learner.open(ids[at]), { answer }),
        async edit(change, at = 0) {
          const { question } = await api(server, "GET", path(at));
          return (await api(server, "PUT", path(at), { question: { ...question, ...change } }))
            .remarked;
        },
        dashboard: () => dashboardOf(server, group),
        csv: async () => await (await server.asOwner(`/api/classes/${group.id}/attempts`)).text(),
      });
    });
  const options = (...texts) => ({ answers: texts.map((text, at) => ({ text, right: at === 0 })) });

  await step(
    "every figure follows a key mended by swapping two options",
    "River? {=Amazon ~Nile ~Po ~Don}",
    8,
    async (given) => {
      const { learners, ids, give, edit, dashboard, csv } = given;
      const [late, lucky, ...others] = learners;
      const onScreen = await late.open(ids[0]);
      await give(lucky, "Amazon");
      for (const learner of others) await give(learner, "Nile");
      for (const answer of ["Po", "Don"]) await give(others[0], answer);
      assert.equal((await dashboard()).help.length, 1);

      assert.deepEqual(await edit(options("Nile", "Amazon", "Po", "Don")), {
        nowRight: 6,
        nowWrong: 1,
      });
      assert.equal((await late.answer(onScreen, { answer: "Nile" })).verdict.outcome, "correct");
      assert.match((await late.solution(onScreen)).solution.steps[0], /Nile/);
      const after = await dashboard();
      assert.deepEqual(after.learners.map(({ states }) => states[0]), [
        "solved",
        "unsolved",
        ...others.map(() => "solved"),
      ]);
      assert.deepEqual([after.totals.right, after.totals.responses, after.help], [7, 8, []]);
      assert.deepEqual(after.mistakes.map(({ label }) => label), ["Answered “Amazon”"]);
      assert.deepEqual(after.shares, [{ solved: 7, unsolved: 1 }]);
      assert.match(await csv(), /^L1,q\d+,0,.*,wrong,.*,right\nL2,q\d+,1,.*,right,.*,wrong$/m);

      // A later rewording does not bring the wrong key back.
      assert.deepEqual(await edit({ text: "Longest river?" }), { nowRight: 0, nowWrong: 0 });
      assert.equal((await dashboard()).totals.right, 7);
    },
  );

  await step(
    "an answer stands if the new key was not on offer",
    "Largest? {=5 ~3}",
    1,
    async ({ learners: [ada], give, edit }) => {
      await give(ada, "5");
      assert.deepEqual(await edit(options("9", "5", "3")), { nowRight: 0, nowWrong: 0 });
    },
  );

  await step(
    "one typed answer from most of a class is a doubt, which a new hint leaves",
    "Water? {=aqua}",
    8,
    async (given) => {
      const { learners, give, edit, dashboard } = given;
      for (const [at, learner] of learners.entries()) {
        await give(
          learner,
          at === 7 ? "aqua" : ["H2O", "h₂o"][at % 2],
        );
      }
      await edit({ hints: ["Think."] });
      assert.match((await dashboard()).questions.faults[0].message, /7 of 8 answered “H2O”/);
      await give(learners[7], "aqua");
      assert.equal((await learners[7].view()).skills[0].responses, 1);
      const both = ["aqua", "H2O"].map((text) => ({ text, right: true }));
      assert.deepEqual(await edit({ answers: both }), { nowRight: 7, nowWrong: 0 });
      assert.deepEqual((await dashboard()).questions.faults, []);
    },
  );

  await step(
    "a solution that was shown earns nothing for an hour",
    "Lake? {=Baikal}\n\nSea? {=Red}",
    1,
    async (given) => {
      const { learners: [ada], ids, give, edit } = given;
      const first = await ada.open(ids[0]);
      await ada.answer(first, { answer: "Erie" });
      await ada.solution(first);
      await edit({ text: "Deepest lake?" });
      for (const _ of [1, 2, 3]) {
        assert.equal((await give(ada, "Baikal")).standing.state, "unsolved");
      }
      const { responses, suggestion } = await ada.view();
      assert.deepEqual([responses, suggestion.exercise], [1, ids[1]]);
      assert.equal((await ada.call("/variants", { exercise: ids[0] })).minutesToWait, 60);
      database.prepare("UPDATE attempts SET at = at - ?").run(SOLUTION_MS);
      assert.equal((await give(ada, "Baikal")).standing.state, "solved");
    },
  );

  await step(
    "leaving after a hint is giving up, by any link",
    "// Hint: Cold.\nLake? {=Baikal}\n\nSea? {=Red}",
    3,
    async (given) => {
      const { learners, ids, csv } = given;
      for (
        const [at, page] of ["/learn", `/me/practice/${ids[1]}`, `/me/practice/${ids[0]}`].entries()
      ) {
        await learners[at].hint(await learners[at].open(ids[0]), 0);
        await (await learners[at].fetch(page)).text();
      }
      assert.deepEqual((await csv()).match(/^L\d(?=.*gave up)/gm), ["L0", "L1"]);
    },
  );

  const tagged = ["A", "B", "C", "A", "B"].map((skill, at) => `// [tag:${skill}]\nQ${at} {T}`).join(
    "\n\n",
  );
  await step(
    "deleting a question neither moves suggestions nor strands a learner",
    tagged,
    1,
    async (given) => {
      const { group, learners: [ada], ids, path, dashboard } = given;
      await api(server, "PATCH", `/classes/${group.id}`, { lessons: 2 });
      const taught = async () => {
        const { syllabus, class: { lessons } } = await dashboard();
        return syllabus.slice(0, lessons).map(({ title }) => title).join();
      };
      const open = await ada.open(ids[0]);
      await api(server, "DELETE", path(0));
      assert.equal(await taught(), "A,B");
      await api(server, "DELETE", path(3));
      assert.equal(await taught(), "B");
      const page = await ada.fetch(`/me/practice/${ids[0]}`);
      assert.match(
        await (await ada.fetch(page.headers.get("location"))).text(),
        /no longer in your class/,
      );
      assert.ok([ids[1], ids[4]].includes((await ada.open(undefined, open.id)).prompt.exercise));
    },
  );

  const many = Array.from({ length: 90 }, (_, at) => `// [tag:S${at % 30}]\nQ${at} {T}`).join(
    "\n\n",
  );
  await step(
    "a dashboard sends one page of its tables, and figures for everyone",
    many,
    42,
    async ({ group, learners, give }) => {
      await give(learners[41], "True", 89);
      const page = (query) => api(server, "GET", `/classes/${group.id}?${query}`);
      const sizes = ({ learners, shares, skills }) =>
        [learners, learners[0].states, shares, learners[0].skills, skills].map(({ length }) =>
          length
        );
      const [first, last] = [await page(""), await page("learners=2&exercises=9&skills=2")];
      assert.deepEqual([first, last, await page("all")].map(sizes), [[40, 40, 40, 20, 20], [
        2,
        10,
        10,
        10,
        10,
      ], [42, 90, 90, 30, 30]]);
      assert.deepEqual([first.totals.right, last.learners[1].states[9], last.shares[9]], [
        1,
        "solved",
        { solved: 1 },
      ]);
    },
  );

  const secrets = "// Hint: Quokka\nWombat? {=a ~b}\n\nNumbat? {T}";
  await step(
    "a picture is stored, shown and exported, and goes with its bank",
    secrets,
    1,
    async (given) => {
      const { bank, group, learners: [ada], ids, give, edit } = given;
      const bytes = Buffer.from(PNG, "base64");
      await edit({ text: "Wombat? ![A dot](picture:dot)", pictures: { dot: PNG } });
      const [, address] = /<img src="([^"]+)" alt="A dot">/.exec(
        (await ada.open(ids[0])).prompt.paragraphs[0],
      );
      const picture = await ada.fetch(address);
      assert.deepEqual([picture.headers.get("content-type"), Buffer.from(await picture.bytes())], [
        "image/png",
        bytes,
      ]);
      assert.ok(
        Buffer.from(await (await server.asOwner("/api/whole-backup")).bytes()).includes(bytes),
      );
      const questions = await questionsIn(
        await (await server.asOwner(`/api/banks/${bank.id}/export?format=xml`)).text(),
      );
      assert.deepEqual(await api(server, "POST", `/banks/${bank.id}/questions`, { questions }), {
        added: [],
      });
      const lost = [{ ...questions[1], text: "![](picture:lost)" }];
      await api(server, "POST", `/banks/${bank.id}/questions`, { questions: lost }, 400);

      await give(ada, "a");
      await ada.open(ids[1]);
      await api(server, "PATCH", `/classes/${group.id}`, { banks: ["naive-bayes"] });
      await api(server, "DELETE", `/banks/${bank.id}`);
      const left = () =>
        ["Quokka", "Numbat", "Wombat", "IHDR"].filter((word) =>
          folderText(server.data).includes(word)
        );
      assert.deepEqual(left(), ["Wombat"]);

      // A reader, such as a backup, puts the purge off.
      database.exec("BEGIN; SELECT count(*) FROM banks");
      await api(server, "DELETE", `/classes/${group.id}`);
      database.exec("COMMIT");
      for (let tries = 0; tries < 50 && left().length > 0; tries++) await sleep(100);
      assert.deepEqual(left(), []);
    },
  );
});

Deno.test("database 3 opens whole, though it holds a formula that cannot be typeset", () =>
  inScratchFolder(async (data) => {
    const stored = readFileSync(new URL("../fixtures/release/database-3.db.gz", import.meta.url));
    writeFileSync(`${data}/skillspace.db`, gunzipSync(stored));
    await using server = await startServer({ data });
    const [group] = (await api(server, "GET", "/classes")).classes;
    assert.deepEqual([group.name, group.lessons], ["Year 7", 2]);
    const ada = learnerWith(server, (await postJoin(server, { private: "07K2GJRJS3J2" })).cookie);
    assert.deepEqual((await ada.view()).states, ["solved", "solved", null, null]);
    const asked = async (id) => (await ada.open(id)).prompt.paragraphs[0];
    for (let tries = 0; tries < 100 && !/katex/.test(await asked("q1")); tries++) await sleep(200);
    assert.match(await asked("q1"), /<mfrac>/);
    assert.equal(await asked("q5"), "$\\begin{alignedat}{100000000}a\\end{alignedat}$");
    assert.match(
      await (await server.asOwner(`/banks/${group.banks[0]}`)).text(),
      /too many columns/,
    );
    assert.doesNotMatch(folderText(data), /Withdrawn/);
  }));
