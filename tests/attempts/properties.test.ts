import assert from "node:assert/strict";
import * as fc from "fast-check";
import { DROPPED, dropRepeats } from "../../lib/attempts/log/repeats.ts";
import { InputError, readPairs, readQMatrix, readResponses } from "../../lib/mod.ts";
import { csvRows } from "../../lib/tables/formats/csv-rows.ts";
import { limitsOf } from "../../lib/tables/limits.ts";
import { csvLine, toCsv } from "../../lib/tables/csv-writer.ts";
import { fixture, gzip, skillsByItem, triples } from "./support.ts";

const runs = (numRuns) => ({ seed: 5, numRuns });
const id = fc.string({
  unit: fc.constantFrom(..."aZë名07 ,;|\t\n\"'=+-@\\.#{["),
  minLength: 1,
  maxLength: 12,
})
  .map((text) => text.trim()).filter(Boolean);
const bit = fc.constantFrom(0, 1);

Deno.test("a written log reads back the same", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(id, id, bit), { minLength: 1 }),
      fc.boolean(),
      async (rows, byteOrderMark) => {
        const text = toCsv([["student", "item", "correct"], ...rows], { byteOrderMark });
        const { responses } = await readResponses(text, { attempt: "all" });
        assert.deepEqual(triples(responses), rows.map((row) => row.join("|")));
      },
    ),
    runs(400),
  ));

Deno.test("a written Q-matrix reads back the same", () =>
  fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(id, { minLength: 1 }),
      fc.uniqueArray(id, { minLength: 1 }),
      async (items, skills) => {
        const needs = (item, skill) => (item + skill) % 3 === 0;
        const rows = items.map((name, item) => [
          name,
          ...skills.map((_, skill) => Number(needs(item, skill))),
        ]);
        const expected = items.map((name, item) => [
          name,
          skills.filter((_, skill) => needs(item, skill)).sort(),
        ]);
        const q = await readQMatrix(toCsv([["item", ...skills], ...rows]));
        assert.deepEqual(skillsByItem(q), Object.fromEntries(expected));
      },
    ),
    runs(300),
  ));

Deno.test("formulas are written as text, and numbers as numbers", () => {
  assert.equal(
    csvLine(["=1+1", "@a", "-b", "+1", "a;=1", -0.5, "-0.5", "007", NaN]),
    `'=1+1,'@a,'-b,'+1,"a;=1",-0.5,-0.5,007,\n`,
  );
});

Deno.test("a table saved again in any style gives the same answers", () => {
  const style = fc.record({
    long: fc.boolean(),
    delimiter: fc.constantFrom(",", ";", "\t", "|", " ", ", "),
    end: fc.constantFrom("\n", "\r\n", "\r"),
    words: fc.constantFrom(["0", "1"], ["0.0", "1.0"], ["0,0", "1,0"], ["FALSE", "TRUE"], [
      "incorrect",
      "Correct",
    ]),
    blank: fc.constantFrom("", "NA", "-"),
    quoteAll: fc.boolean(),
    shout: fc.boolean(),
    title: fc.constantFrom([], ["Quiz 3"], ["Results for class 7A, spring; all students", ""]),
  });
  const grid = fc.array(fc.tuple(bit, fc.constantFrom(0, 1, null), bit), { minLength: 1 });
  return fc.assert(
    fc.asyncProperty(style, grid, async (style, grid) => {
      const word = (outcome) => style.words[outcome] ?? style.blank;
      const cells = grid.flatMap((row, s) =>
        row.map((outcome, i) => [`Ann Lee ${s}`, `Q${i}`, outcome])
      );
      const [header, ...rows] = style.long
        ? [["student", "item", "correct"], ...cells.map(([s, i, outcome]) => [s, i, word(outcome)])]
        : [["name", "Q0", "Q1", "Q2"], ...grid.map((row, s) => [`Ann Lee ${s}`, ...row.map(word)])];
      const quote = (cell) =>
        style.quoteAll || cell === "" || cell.includes(style.delimiter[0]) ? `"${cell}"` : cell;
      const lines = [header.map((cell) => style.shout ? cell.toUpperCase() : cell), ...rows]
        .map((row) => row.map(quote).join(style.delimiter));
      const { responses } = await readResponses([...style.title, ...lines].join(style.end));
      assert.deepEqual(
        triples(responses),
        cells.filter((cell) => cell[2] !== null).map((cell) => cell.join("|")),
      );
    }),
    runs(300),
  );
});

Deno.test("mangled bytes give a result or an InputError", async () => {
  const names = [
    ...Object.keys(JSON.parse(fixture("expected-counts.json"))),
    "class.xlsx",
    "binary-ids.parquet",
    "riiid-questions.csv",
  ];
  const json = new TextEncoder().encode(
    '{"columns":["q1","q2"],"index":["a"],"data":[[1,0],[0,null]]}',
  );
  const files = [...names.map(fixture), json, await gzip(fixture("pandas-long.csv"))];
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(...new TextEncoder().encode('",\n\t{}[]01')));
  const edit = fc.tuple(
    fc.nat(6000),
    fc.constantFrom(0, 1, 1, 5, 40, 9999),
    fc.array(byte, { maxLength: 2 }),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.nat(files.length - 1),
      fc.array(edit, { minLength: 1, maxLength: 4 }),
      async (file, edits) => {
        const bytes = [...files[file]];
        for (const [at, cut, added] of edits) bytes.splice(at % (bytes.length + 1), cut, ...added);
        for (const read of [readResponses, readPairs, readQMatrix]) {
          await read(Uint8Array.from(bytes)).catch((error) =>
            assert.ok(error instanceof InputError, error.stack)
          );
        }
      },
    ),
    runs(300),
  );
});

Deno.test("the attempt rule agrees with sorting", () => {
  const rows = fc.array(fc.tuple(fc.nat(5), fc.nat(2), fc.nat(3)), { maxLength: 60, size: "max" });
  return fc.assert(
    fc.asyncProperty(
      rows,
      fc.constantFrom("first", "last"),
      async (rows, keep) => {
        const [student, item, order] = [0, 1, 2].map((at) =>
          Uint32Array.from(rows, (row) => row[at])
        );
        const outcome = new Uint8Array(rows.length);
        await dropRepeats({
          student,
          item,
          order,
          outcome,
          studentIds: [..."abcdef"],
          itemIds: [..."xyz"],
        }, {
          keep,
        });
        const sorted = [...rows.keys()].sort((a, b) => order[a] - order[b]);
        if (keep === "first") sorted.reverse();
        const winners = new Map(sorted.map((row) => [`${student[row]} ${item[row]}`, row]));
        assert.deepEqual(
          new Set([...rows.keys()].filter((row) => outcome[row] !== DROPPED)),
          new Set(winners.values()),
        );
      },
    ),
    runs(100),
  );
});

Deno.test("ids that agree in their first bytes stay apart, in any script and length", async () => {
  const ids = ["", "abcdefgh", "x".repeat(21), "é", "名前名前名前名前"]
    .flatMap((start) => ["a", "é", "è", "ab", "abcd", "abce"].map((end) => start + end));
  for (const some of [ids, ids.filter((id) => /^\w+$/.test(id))]) {
    const rows = Array.from(
      { length: 20_000 },
      (_, at) => [some[at % some.length], `i${at % 997}`, at % 2],
    );
    const text = toCsv([["student", "item", "correct"], ...rows]).replaceAll(
      /,(i\d*7),/g,
      ',"$1",',
    );
    const { responses } = await readResponses(text, { attempt: "all" });
    assert.equal(triples(responses).join(), rows.map((row) => row.join("|")).join());
  }
});

Deno.test("quoted cells split in place are the written ones, on their true lines", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab,;"\n é語'), maxLength: 5 });
  const row = fc.array(fc.tuple(cell, fc.boolean()), { minLength: 2, maxLength: 3 });
  const written = ([text, isQuoted]) =>
    isQuoted || /[,"\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  fc.assert(
    fc.property(fc.array(row, { maxLength: 30 }), fc.nat(300), (rows, cut) => {
      let [text, expected] = ["", []];
      for (const cells of rows) {
        const own = [text.split("\n").length, ...cells.map(([one]) => one)];
        if (cells.some(([one]) => one.trim())) expected.push(own);
        text += `${cells.map(written).join(",")}\n`;
      }
      // A space between a comma and a quote is taken for padding.
      fc.pre(!text.includes(', "'));
      const seen = [];
      const take = csvRows({ name: "file", limits: limitsOf() }, ",", (row) => {
        do seen.push([row.line, ...row.cells]); while (row.advance());
      });
      take(take(text.slice(0, cut), false) + text.slice(cut), true);
      assert.deepEqual(seen, expected);
    }),
    { seed: 1, numRuns: 300 },
  );
});
