import assert from "node:assert/strict";
import { readKey } from "../../lib/attempts/read-key.ts";
import { readLookup } from "../../lib/attempts/read-lookup.ts";
import { inFlags } from "../../lib/cli/output.ts";
import { readResponses } from "../../lib/mod.ts";
import { answers, countsOf, fixture, refuses, skillsByItem } from "./support.ts";

const lines = (...rows) => rows.join("\n");
const file = (name) => fixture(`reported-2/${name}`);
const columns = (studentColumn, itemColumn, correctColumn) => ({
  studentColumn,
  itemColumn,
  correctColumn,
});

/** The settings that each refusal in turn asks for. */
const ADVISED = {
  "key-above-headings.csv": [{ key: ["b", "d", "a"] }],
  "wordy-headings.csv": [columns("Student ID", "Quiz ID", 5)],
  "one-two-outcomes.txt": [columns(2, 3, 1), { key: ["1"] }],
  "right-of-seen.csv": [columns("user_id", "lexeme_id", "n_correct"), { outOfColumn: "n_seen" }],
  "asked-and-answered.csv": [columns("user", "place_asked", "place_answered"), {
    keyColumn: "place_asked",
  }],
};
const GIVEN = {
  "skill-rows-no-time.csv": { attempt: "all" },
  "version-in-key.csv": { key: await readKey(file("version-in-key.key.csv")) },
  "one-learner-log.csv": { key: { q70: "a", q71: "b", q72: "d", q73: "d", q74: "a", q75: "c" } },
  "socrative-key.xlsx": { key: ["Basalt", "Talc", "Chalk"] },
};

for (const [name, { counts, skills }] of Object.entries(JSON.parse(file("expected.json")))) {
  Deno.test(`${name} is read, as it is or by following the advice`, async () => {
    const settings = { ...GIVEN[name] };
    for (const advised of ADVISED[name] ?? []) {
      const { parts } = await readResponses(file(name), settings).catch((error) => error);
      for (const one of Object.keys(advised)) {
        assert.ok(parts.some(({ setting }) => setting === one), `${one} in ${inFlags({ parts })}`);
      }
      Object.assign(settings, advised);
    }
    const result = await readResponses(file(name), settings);
    assert.deepEqual(countsOf(result), counts);
    if (skills) assert.deepEqual(result.q.skills, skills);
  });
}

Deno.test("an answer's rows for its skills are one, however far apart, and a retry is not", async () => {
  const bySkill = ["x,0", "x,1", "x,1", "y,0", "y,1", "y,1"].map((row) => `a,q1,${row}`);
  const { responses } = await readResponses(lines("user,item,skill,correct", ...bySkill), {
    overTime: true,
  });
  assert.deepEqual([...responses.correct], [0, 1, 1]);
  assert.deepEqual([...responses.skillSet].map((set) => responses.skillSets[set].length), [
    2,
    2,
    2,
  ]);
});

Deno.test("a count of answers so far is not the item, unless it is the same item for all", async () => {
  const read = (...rows) => answers(lines("user,item_no,question,correct", ...rows));
  assert.equal(await read("a,1,x,1", "a,2,y,0", "b,1,y,1"), "a|x|1 a|y|0 b|y|1");
  assert.equal(await read("a,1,x,1", "a,2,y,0", "b,1,x,1"), "a|1|1 a|2|0 b|1|1");
});

Deno.test("one item, or far more skills than items, is asked about", async () => {
  const rows = Array.from({ length: 12 }, (_, at) => `s${at % 2},${at % 3},w${at},1`);
  await refuses(
    readResponses(lines("user,item,skill,correct", ...rows)),
    /3 items for 12 skills.*--item-column/,
  );
  const constant = lines(
    "user,item,word,correct",
    ...rows.map((row) => row.replace(/,\d,/, ",0,")),
  );
  await refuses(readResponses(constant), /only 1 item.*--item-column/);
  assert.equal(countsOf(await readResponses(constant, { itemColumn: "word" }))[1], 12);
});

Deno.test("a key for one version does not mark another", () =>
  refuses(
    readResponses("Name,Form,Q1\na,1,B\nb,2,B", { key: { Form: "1", Q1: "B" } }),
    /another version than "2"/,
  ));

Deno.test("lists of skills survive in any spelling", async () => {
  const files = [
    '{"questions":[1,2],"skills":[["add up"],["add up","halve"]],"responses":[1,0]}\n'.repeat(2),
    `user,questions,concepts,responses\na,"[1, 2]","[['add up'], ['add up', 'halve']]","[1, 0]"`,
    lines(
      '{"user":"a","item":1,"correct":1,"skills":[{"id":7,"name":"add up"}]}',
      '{"user":"a","item":2,"correct":0,"skills":["add up","halve"]}',
    ),
  ];
  for (const text of files) {
    assert.deepEqual(skillsByItem((await readResponses(text)).q), {
      1: ["add up"],
      2: ["add up", "halve"],
    });
  }
});

Deno.test("a numbered fact about the student is no item", async () => {
  for (const heading of ["Year 7", "is_year7", "Sex (1=F)", "Grade 8"]) {
    assert.equal(await answers(`Name,${heading},Q1,Q2\na,1,1,0`), "a|Q1|1 a|Q2|0");
  }
});

Deno.test("a Moodle report with no grade keeps every question", async () => {
  const text = lines(
    "Last name,Q. 1 /1.00,Q. 2 /2.00,Q. B /1.00",
    "a,1.00,Requires grading,0.00",
    "Overall average,1.00,-,0.00",
  );
  assert.equal(await answers(text), "a|Q. 1|1 a|Q. B|0");
});

Deno.test("a survey's ids come before R's row numbers, if they are unique", async () => {
  const idsOf = async (second) =>
    (await readResponses(`"",idstud,M1,M2\n1,407,1,0\n2,${second},0,1`)).responses.studentIds;
  assert.deepEqual([await idsOf(512), await idsOf(407)], [["407", "512"], ["1", "2"]]);
});

Deno.test("each of DataShop's KC models is kept", async () => {
  const { skillMaps } = await readResponses(file("datashop-poor-kc-model.tsv"));
  assert.deepEqual(skillMaps.map(({ name, q }) => [name, q.skills.length]), [["Single-KC", 1], [
    "Teacher",
    2,
  ]]);
});

Deno.test("bundles come from a column or from a file", async () => {
  const { responses } = await readResponses("user,item,passage,correct\na,1,P,1\na,2,Q,0\na,3,,1");
  assert.deepEqual(responses.bundles, ["P", "Q", undefined]);
  for (const text of ["Reading\nitem,bundle\nq1,P\nq2,", "q1;P", "note,Bundle,question\n,P,q1"]) {
    assert.deepEqual(await readLookup(text, {}, ["bundle"]), { q1: "P" });
  }
  await refuses(
    readLookup("q1,P\nq1,Q", {}, ["bundle"]),
    /line 2: "q1" has "Q" here, but "P" above/,
  );
});
