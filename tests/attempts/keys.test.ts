import assert from "node:assert/strict";
import { readKey } from "../../lib/attempts/read-key.ts";
import { readResponses } from "../../lib/mod.ts";
import { answers, refuses, said } from "./support.ts";

/** Two students who chose A, B, C and A, C, C, where the file's key is A, B, B. */
const WRONGLY_KEYED = {
  "a key row": "student,Q1,Q2,Q3,Total\nKey,A,B,B,\nann,A,B,C,2\nbob,A,C,C,1",
  "a key beside each choice":
    "student,Response 1,Right answer 1,Response 2,Right answer 2,Response 3,Right answer 3\n" +
    "ann,A,A,B,B,C,B\nbob,A,A,C,B,C,B",
  "marks beside choices":
    "student,Answer 1,Points 1,Answer 2,Points 2,Answer 3,Points 3\nann,A,1,B,1,C,0\nbob,A,1,C,0,C,0",
  "a long table with keys": "student,item,answer,key\n" +
    "ann,Q1,A,A\nann,Q2,B,B\nann,Q3,C,B\nbob,Q1,A,A\nbob,Q2,C,B\nbob,Q3,C,B",
  "a long table with marks": "student,item,answer,score\n" +
    "ann,Q1,A,1\nann,Q2,B,1\nann,Q3,C,0\nbob,Q1,A,1\nbob,Q2,C,0\nbob,Q3,C,0",
};

for (const [name, file] of Object.entries(WRONGLY_KEYED)) {
  Deno.test(`one corrected key changes one item, in ${name}`, async () => {
    const before = await readResponses(file);
    assert.deepEqual([...before.responses.correct], [1, 1, 0, 1, 0, 0]);
    const keys = [{ Q3: "C" }, { q1: "a", q2: "b", q3: "c" }];
    for (const key of name.includes("long") ? keys : [...keys, ["A", "B", "C"], ["", "", "C"]]) {
      const { responses, notices } = await readResponses(file, { key });
      assert.deepEqual(responses.itemIds, before.responses.itemIds);
      assert.deepEqual([...responses.correct], [1, 1, 1, 1, 0, 1]);
      const { names, key: [right] } = responses.options[2];
      assert.equal(names[right], "C");
      assert.deepEqual(notices, []);
    }
  });
}

Deno.test("a correction that cannot be meant is refused or told", async () => {
  const file = WRONGLY_KEYED["a key beside each choice"];
  await refuses(readResponses(file, { key: ["A", "B"] }), /2 answers for 3 items/);
  await refuses(readResponses(file, { key: { Q9: "A" } }), /names "Q9", but the items are/);
  assert.match(said(await readResponses(file, { key: { Q3: "C", Q9: "A" } })), /also names "Q9"/);
  const versions = `${file}\ncat,A,A,C,B,C,D`;
  await refuses(readResponses(versions, { key: { Q3: "C" } }), /line 4.*cannot serve both/);
  const long = WRONGLY_KEYED["a long table with keys"];
  await refuses(readResponses(long, { key: { Q9: "A" } }), /names "Q9", but the items are/);
});

Deno.test("the key 0 reverses an item that has only marks", async () => {
  const wide = "student,q1,q2,q3\nann,1,1,0\nbob,0,1,1";
  const long = "student,item,correct\nann,q1,1\nann,q2,1\nann,q3,0\nbob,q1,0\nbob,q2,1\nbob,q3,1";
  for (const file of [wide, long]) {
    const { responses } = await readResponses(file, { key: { q3: "0" } });
    assert.deepEqual([...responses.correct], [1, 1, 1, 0, 1, 0]);
    assert.equal(responses.options, undefined);
  }
  await refuses(readResponses(wide, { key: { q3: "C" } }), /marks and not choices/);
});

Deno.test("no item is dropped in silence for want of a key", async () => {
  for (const key of ["A,,B", ",B,B", "A,B,"]) {
    const file = `student,Q1,Q2,Q3\nKey,${key}\nann,A,B,B\nbob,B,A,A`;
    const gap = `Q${key.split(",").indexOf("") + 1}`;
    await refuses(readResponses(file), new RegExp(`no answer for item "${gap}".*--ignore ${gap}`));
    assert.match(await answers(file, { key: { [gap]: "A|B" } }), new RegExp(`bob\\|${gap}\\|1`));
    assert.doesNotMatch(await answers(file, { ignore: [gap] }), new RegExp(gap));
  }
  const essay = await readResponses("student,Q1,Q2,Q3\nKey,A,B,\nann,A,B,7\nbob,B,A,4");
  assert.match(said(essay), /Left out "Q3", which the key has no answer for/);
  const unkeyed = await readResponses("student,Q1,Q2,Q3\nann,A,B,B\nbob,B,A,A", {
    key: { Q1: "A" },
  });
  assert.match(said(unkeyed), /Left out "Q2" and "Q3"/);
});

Deno.test("a key may be pasted from a spreadsheet", async () => {
  assert.deepEqual(await readKey("A\tB\tC\n"), ["A", "B", "C"]);
  assert.deepEqual(await readKey("Key\t\tA\tB\tC\n"), ["A", "B", "C"]);
  assert.deepEqual(await readKey("id\tsex\tQ1\tQ2\nKey\t\tA\tB\n"), { Q1: "A", Q2: "B" });
});

Deno.test("an empty group and a mark below zero are told", async () => {
  const file = "student,class,Q1 /2,Q2 /3\nann,A,2,-1\nbob,,1,3\ncat,B,0,2";
  const read = await readResponses(file, { groupColumn: "class" });
  assert.match(said(read), /below zero counts as 0 \(1 answer, first at line 2\).*--missing -1/);
  assert.deepEqual(read.notices.find(({ kind }) => kind === "no-group").students, ["bob"]);
  assert.equal(await answers(file, { missing: ["-1"], items: ["Q2 /3"] }), "bob|Q2|1 cat|Q2|0");
});
