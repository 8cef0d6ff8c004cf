// What a classroom asks of its jobs, with a queue that stands in for their processes.
import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { FEWEST_LEARNERS } from "../../lib/classroom/packing.ts";
import { prepareQuestions, typesetRecords } from "../../lib/server/banks/prepare.ts";
import { Classroom } from "../../lib/server/classroom/classroom.ts";
import { openDatabase } from "../../lib/server/store/database.ts";
import { InputError } from "../../lib/text/errors.ts";
import { questionsIn } from "../banks/support.ts";
import { inScratchFolder } from "../support/cli.ts";

const prepared = (kind, json) =>
  prepareQuestions({ kind, body: new TextEncoder().encode(JSON.stringify(json)) });

/** `work` gets a function that opens the folder's classroom, as a start of the server does. */
const withClassroom = (run, work) =>
  inScratchFolder(async (folder) => {
    const databasePath = join(folder, "skillspace.db");
    using database = openDatabase(databasePath);
    const queue = { run: async (name, input) => await run(name, input()) };
    await work(() => new Classroom({ database, databasePath, queue }), queue);
  });

Deno.test("a mended key refits the class on the new verdicts, and a new hint does not", () => {
  const fits = [];
  const run = (_, { learners }) => {
    fits.push(learners.map(({ correct }) => correct.join("")));
    return null;
  };
  return withClassroom(run, async (open) => {
    const classroom = open();
    const gift = [..."12345678"].map((number) => `Question ${number}? {=no ~yes}`).join("\n\n");
    const questions = await questionsIn(gift, "bank.gift");
    const bank = await classroom.banks.create(prepared("bank", { name: "Bank", questions }));
    const group = classroom.create("Year 7", { banks: [bank.id] });
    const { practice } = classroom;
    for (let at = 0; at < FEWEST_LEARNERS; at++) {
      const learner = classroom.addLearner(group, `L${at}`, `code ${at}`);
      for (const exercise of group.curriculum.itemIds) {
        const variant = practice.variant(learner, `${practice.open(learner, exercise).id}`);
        await practice.answer(learner, variant, { answer: "yes" });
      }
    }
    async function fitsAfter(change) {
      await group.model.refit();
      fits.length = 0;
      const question = { ...questions[0], ...change };
      classroom.editQuestion(bank.id, "q1", prepared("edit", { question }));
      do await sleep(0); while (group.model.status.refitting);
      return fits;
    }
    try {
      assert.deepEqual(await fitsAfter({ hints: ["Think."] }), []);
      const answers = questions[0].answers.map((one) => ({ ...one, right: !one.right }));
      assert.deepEqual(await fitsAfter({ answers }), [Array(FEWEST_LEARNERS).fill("10000000")]);
    } finally {
      classroom.close();
    }
  });
});

Deno.test("an old question that kills its job stays as text, alone and for good", () => {
  let jobs = 0;
  function run(_, questions) {
    jobs++;
    if (questions.some(({ text }) => text.includes("y"))) throw new InputError("Out of memory.");
    return typesetRecords(questions);
  }
  return withClassroom(run, async (open, queue) => {
    const questions = await questionsIn("$x^2$ {T}\n\n$y^2$ {T}\n\n$z^2$ {T}", "bank.gift");
    // As an earlier release stored them, with nothing typeset.
    const old = { name: "Old", questions: questions.map((question) => ({ question })) };
    await open().banks.create({ ...old, pictures: new Map() });

    const classroom = open();
    await classroom.catchUp(queue);
    const [before, killer, after] = ["q1", "q2", "q3"].map((id) =>
      classroom.banks.exercise(id).draw(1, 1).prompt().paragraphs[0]
    );
    for (const html of [before, after]) assert.match(html, /<msup>/);
    assert.equal(killer, "$y^2$");
    assert.match(classroom.banks.typeset("q2", 1).notes[0], /shown as typed/);

    jobs = 0;
    await open().catchUp(queue);
    assert.equal(jobs, 0);
  });
});
