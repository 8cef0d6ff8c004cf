import assert from "node:assert/strict";
import { readResponses } from "../../lib/mod.ts";
import { Random } from "../../lib/statistics/random.ts";

const ITEMS = Array.from({ length: 20 }, (_, item) => item);

/** `isEmpty` is asked for each student, and gives a test of an item. */
function table(students, isEmpty) {
  const rows = Array.from({ length: students }, (_, who) => {
    const empty = isEmpty(who);
    return [
      `s${who}`,
      ...ITEMS.map((item) => empty(item) ? "" : Number((who * item + who) % 3 > 0)),
    ];
  });
  return [["student", ...ITEMS.map((item) => `Q${item + 1}`)], ...rows];
}

const csv = (rows) => rows.map((row) => row.join()).join("\n");

/** How many blanks are sure, and how many are not. */
async function blanksIn(rows, options) {
  const { isSure = [] } = (await readResponses(csv(rows), options)).responses.blanks ?? {};
  return [1, 0].map((mark) => isSure.filter((own) => own === mark).length);
}

const melted = ([headings, ...rows]) => [
  ["student", "item", "correct"],
  ...rows.flatMap(([id, ...cells]) => cells.map((cell, at) => [id, headings[at + 1], cell])),
];
const quitter = (students) => table(students, (who) => (item) => who === 1 && item >= 8);
const booklets = (skips) =>
  table(90, (who) => (item) => item % 3 === who % 3 || (who === 0 && item === skips));

Deno.test("where the others answered everything, an empty cell was skipped", async () => {
  for (const students of [4, 30, 400]) assert.deepEqual(await blanksIn(quitter(students)), [12, 0]);
  assert.deepEqual(await blanksIn(melted(quitter(30))), [12, 0]);
});

Deno.test("the setting overrules the pattern", async () => {
  for (const blank of ["missing", "wrong"]) {
    assert.deepEqual(await blanksIn(quitter(30), { blank }), [0, 0]);
  }
});

Deno.test("a row that a long file lacks is no skip, and a row with no outcome is one", async () => {
  const rows = melted(quitter(30)).filter(([, , cell]) => cell !== "");
  assert.deepEqual(await blanksIn(rows), [0, 0]);
  assert.deepEqual(await blanksIn([...rows, ["s1", "Q20", ""]]), [1, 0]);
});

Deno.test("booklets and random draws leave no skips, but a gap within a booklet is one", async () => {
  assert.deepEqual(await blanksIn(booklets()), [0, 0]);
  assert.deepEqual(await blanksIn(melted(booklets())), [0, 0]);
  assert.deepEqual(await blanksIn(booklets(1)), [1, 0]);
  assert.deepEqual(await blanksIn(table(100, (who) => (item) => who < 50 && item >= 9)), [0, 0]);
  const random = new Random(1);
  for (const length of [5, 12, 19]) {
    const draw = table(200, () => {
      const asked = random.shuffle([...ITEMS]).slice(0, length);
      return (item) => !asked.includes(item);
    });
    assert.deepEqual(await blanksIn(draw), [0, 0]);
  }
});

Deno.test("someone who answered nothing is absent", async () => {
  assert.deepEqual(await blanksIn(table(30, (who) => () => who === 3)), [0, 0]);
});

Deno.test("a shorter form, or many scattered gaps, could be either", async () => {
  assert.deepEqual(await blanksIn(table(60, (who) => (item) => who < 10 && item >= 15)), [0, 50]);
  const random = new Random(2);
  const [sure, unsure] = await blanksIn(table(100, () => () => random.uniform() < 0.25));
  assert.ok(sure === 0 && unsure > 400);
});

Deno.test("a student to be scored has the same skips alone as among the model's own", async () => {
  for (
    const [rows, who, skips] of [[quitter(30), 1, 12], [booklets(), 0, 0], [booklets(1), 0, 1]]
  ) {
    const earlier = (await readResponses(csv(rows))).responses;
    assert.deepEqual(await blanksIn([rows[0], rows[who + 1]], { earlier }), [skips, 0]);
  }
});
