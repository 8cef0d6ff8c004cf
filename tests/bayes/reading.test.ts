import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { corpusFrom } from "../../lib/bayes/corpus.ts";
import { readCorpus } from "../../lib/bayes/reading/read-corpus.ts";
import { readFolder } from "../../lib/bayes/reading/read-folder.ts";
import { toCsv } from "../../lib/tables/csv-writer.ts";

const TEXTS = [
  "Café open, come in",
  "win; big | now",
  "see you soon",
  "win a prize",
  "at noon then",
  "big win",
];
const LABELS = ["ham", "spam", "ham", "spam", "ham", "spam"];
const ROWS = TEXTS.map((text, at) => [text, LABELS[at]]);
const EXPECTED = corpusFrom(ROWS.map(([text, label]) => ({ text, labels: [label] })));
const CSV = toCsv([["text", "label"], ...ROWS]);
const jsonLines = (records) => records.map((record) => JSON.stringify(record)).join("\n");
const labelsOf = async (source, options) => (await readCorpus(source, options)).corpus.labels;

Deno.test("one corpus reads the same however it was saved", async () => {
  const records = ROWS.map(([text, label]) => ({ text, label }));
  const forms = {
    csv: CSV,
    gzip: gzipSync(CSV),
    titled: `Exported messages\n\n${CSV}`.replaceAll("\n", "\r\n"),
    utf16: new Uint8Array(
      Uint16Array.from(`\ufeff${CSV}`, (letter) => letter.charCodeAt(0)).buffer,
    ),
    windows: Uint8Array.from(CSV, (letter) => letter.charCodeAt(0)),
    tabs: ["Category\tMessage", ...ROWS.map((row) => row.toReversed().join("\t"))].join("\n"),
    jsonLines: jsonLines(records),
    array: JSON.stringify(records, null, 2),
    lists: jsonLines(ROWS.map(([body, label]) => ({ body, topics: [label] }))),
  };
  for (const [form, source] of Object.entries(forms)) {
    assert.deepEqual(
      await readCorpus(source),
      { corpus: EXPECTED, notices: [], warnings: [] },
      form,
    );
  }
});

Deno.test("unknown or missing headings are worked out from the cells, with a warning", async () => {
  const foreign = await readCorpus(toCsv([["Nachricht", "Art"], ...ROWS]));
  assert.deepEqual(foreign.corpus, EXPECTED);
  assert.match(foreign.warnings[0], /"Nachricht" for the texts and "Art" for the labels/);
  const bare = await readCorpus(ROWS.map((row) => row.toReversed().join("\t")).join("\n"));
  assert.deepEqual(bare.corpus, EXPECTED);
  assert.match(bare.warnings[0], /column 2 for the texts and column 1/);
  const named = await readCorpus(toCsv([["a", "b"], ...ROWS]), {
    textColumn: "a",
    labelColumn: "b",
  });
  assert.deepEqual(named, { corpus: EXPECTED, notices: [], warnings: [] });
});

Deno.test("any text survives a trip through CSV", async () => {
  const text = fc.array(fc.constantFrom("ab", "é", "語", " ", ",", ";", '"', "\n", "\t", "|")).map((
    parts,
  ) => parts.join(""));
  await fc.assert(
    fc.asyncProperty(fc.array(text, { minLength: 1 }), async (texts) => {
      const { corpus } = await readCorpus(
        toCsv([["text", "label"], ...texts.map((text) => [text, "x"])]),
      );
      assert.deepEqual(corpus.documents, corpusFrom(texts).documents);
    }),
    { seed: 1, numRuns: 150 },
  );
});

Deno.test("a text may have several labels, written in any usual way", async () => {
  const both = [["a", "b"], ["b"]];
  assert.deepEqual(await labelsOf("text,label\nx,a|b\ny,b"), both);
  assert.deepEqual(await labelsOf('text,label\nx,"a; b"\ny,b'), both);
  assert.deepEqual(await labelsOf('text,tags\nx,"a, b"\ny,b'), both);
  assert.deepEqual(await labelsOf(`text,label\nx,"['a', 'b']"\ny,['b']`), both);
  assert.deepEqual(await labelsOf("text,label\nx,a b\ny,b", { labelSeparator: " " }), both);
  assert.deepEqual(await labelsOf("text,a,b\nx,1,1\ny,0,1\nz,1,0\nw,0,0"), [...both, ["a"], []]);
  assert.deepEqual(await labelsOf('{"text":"x","label":0}\n{"text":"","label":true}'), [["0"], [
    "true",
  ]]);
  const { warnings } = await readCorpus('text,label\nx,"a, b"\ny,B\nz,b');
  assert.match(warnings.join("\n"), /look alike.*\n.*one class: "a, b"/);
});

Deno.test("ids, splits and counted terms are kept, whatever the terms are called", async () => {
  const { corpus } = await readCorpus(
    '{"id":7,"split":"TEST","topics":["__proto__"],"terms":{"__proto__":2,"constructor":1,"gone":0}}',
  );
  assert.deepEqual([corpus.ids, [...corpus.testRows], corpus.labels], [["7"], [0], [[
    "__proto__",
  ]]]);
  assert.deepEqual([corpus.vocabulary, [...corpus.documents.counts]], [
    ["__proto__", "constructor"],
    [2, 1],
  ]);
});

Deno.test("texts to classify need no labels, and prose is not split at its commas", async () => {
  const texts = async (source, name) =>
    (await readCorpus(source, { unlabelled: true, name })).corpus.openings;
  assert.deepEqual(await texts('well, "yes\n\nno, thanks\n', "new.txt"), [
    'well, "yes',
    "",
    "no, thanks",
  ]);
  assert.deepEqual(await texts('text\nwell, yes\n"no, thanks"\n', "new.csv"), [
    "well, yes",
    "no, thanks",
  ]);
  assert.deepEqual(await texts("well, yes\nno, thanks\n", "new.csv"), ["well, yes", "no, thanks"]);
  assert.deepEqual(await texts("id,text\n1,\n2,hello"), ["", "hello"]);
  assert.deepEqual(await texts('["one", "two"]'), ["one", "two"]);
  assert.deepEqual(await texts(CSV), TEXTS);
});

Deno.test("a bad corpus is refused with its place and cause", async () => {
  const refuses = (source, message, options) =>
    assert.rejects(readCorpus(source, { name: "c", ...options }), { name: "InputError", message });
  await refuses("", /c is empty/);
  await refuses("text,label\n", /c has no texts/);
  await refuses(`${CSV}well, yes,ham\n`, /c, line 8: there are more than 2 cells/);
  await refuses(CSV, /no column "body". It has "text" and "label"/, { textColumn: "body" });
  await refuses("id,text\n1,a\n2,b", /which column has the labels/);
  await refuses("text,label,split\na,x,later", /line 2: the split must be/);
  await refuses('{"text":"a"}', /has no labels/);
  await refuses('{"text":"a","label":"x"}\n{"txt":"b"}', /record 2: there is no "text".*"txt"/);
  await refuses('{"text":"a","label":"x"}\n{"text":', /line 2.*cut short/);
  await refuses('{"terms":{"a":1.5},"label":"x"}', /record 1: "a" needs a whole count/);
  await refuses('{"text":["a"],"label":"x"}', /"text" must hold text, not a list/);
});

const folderOf = (files) =>
  readFolder(
    Object.entries(files).map(([path, text]) => ({
      path,
      read: () => new TextEncoder().encode(text),
    })),
  );

Deno.test("a folder gives a class for each folder in it", async () => {
  const { corpus, warnings } = await folderOf({
    "b/1.txt": "shared",
    "a/1.txt": "shared",
    "a/2.txt": "",
    "b/2.txt": "own",
    "b/.DS_Store": "\0",
    "b/photo.bin": "\0\0\0\0",
    "README": "notes",
  });
  assert.deepEqual(corpus.labels, [["a", "b"], ["a"], ["b"]]);
  assert.match(warnings.join("\n"), /"README".*\n.*"b\/photo.bin"/);
});

Deno.test("folders called train and test are a split, and not classes", async () => {
  const { corpus } = await folderOf({ "train/a/1": "x", "train/b/1": "y", "test/a/1": "x" });
  assert.deepEqual([corpus.labels, [...corpus.testRows]], [[["a"], ["a"], ["b"]], [0]]);
});
