import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { advancedFields } from "../../components/new-run/run-fields.ts";
import { parseFlags } from "../../lib/cli/flags.ts";
import { fit, modelTable, readResponses, responsesFrom } from "../../lib/mod.ts";
import { loadData } from "../../lib/server/jobs/data.ts";
import { parseRunRequest } from "../../lib/server/runs/request.ts";
import { inFields, SETTINGS } from "../../lib/settings/fields.ts";
import { FIT_SETTINGS, SWEEP_SETTINGS } from "../../lib/settings/fitting.ts";
import { parseTyped } from "../../lib/settings/setting.ts";
import { say, setting } from "../../lib/text/message.ts";

const responses = responsesFrom([{ student: "a", item: "q", correct: true }]);
const data = { example: "fraction-subtraction" };

Deno.test("the flag, the API, the library and the form share one range", async () => {
  const refusal = /`threads` takes a whole number from 1 up to 1024, not "?1025/;
  await assert.rejects(parseFlags("train", FIT_SETTINGS, ["--threads", "1025"]), refusal);
  await assert.rejects(fit(responses, { threads: 1025 }), refusal);
  for (const kind of ["fit", "dimensions"]) {
    assert.throws(() => parseRunRequest({ kind, data, threads: 1025 }), refusal);
    assert.equal(parseRunRequest({ kind, data, threads: 1024 }).threads, 1024);
    assert.equal(advancedFields(kind, {}, []).find(({ key }) => key === "threads").max, 1024);
  }
});

Deno.test("a setting that does not apply is refused everywhere, and has no field", async () => {
  const [options, refusal] = [{ method: "bkt", pure: true }, /`pure` does not apply to the bkt/];
  await assert.rejects(parseFlags("train", FIT_SETTINGS, ["--method=bkt", "--pure"]), refusal);
  await assert.rejects(fit(responses, options), refusal);
  assert.throws(() => parseRunRequest({ data, ...options }), refusal);
  assert.ok(!advancedFields("fit", options, []).some(({ key }) => key === "pure"));
  const start = { students: [1, 2], items: [0, 1] };
  await assert.rejects(fit(responses, { start }), /Only a joint fit takes a start/);
  const misspelt = { upload: "a", reading: { outof: 3 } };
  assert.throws(() => parseRunRequest({ data: misspelt }), /no field "data.reading.outof"/);
});

Deno.test("a cut or a skill column with no effect is never passed over in silence", async () => {
  const unused = ({ notices }) => notices.filter(({ kind }) => kind === "unused-setting").length;
  const [wide, long] = ["student,a,b\nx,1,0\ny,0,1", "student,item,correct,unit\nx,a,1,Sums"];
  const reading = { skillColumn: "unit" };
  assert.equal(unused(await readResponses(wide, reading)), 1);
  assert.equal(unused(await readResponses(long, reading)), 0);

  const file = (text) => ({ name: "a.csv", content: new TextEncoder().encode(text) });
  const sent = (files) => loadData({ data: { upload: "a", reading } }, files, () => {});
  await assert.rejects(sent({ data: file(wide) }), /`skillColumn` goes with a long table/);
  const withQ = await sent({ data: file(wide), q: file("item,topic,unit\na,T,U\nb,T,V") });
  assert.deepEqual([withQ.q.skills, unused(withQ)], [["U", "V"], 0]);

  const model = await fit(withQ.responses, { skills: 1, threads: 1 });
  const tables = ["items", "mastery"].map((name) => modelTable(model, name, { cut: 0.5 }));
  assert.deepEqual(tables.map(unused), [1, 0]);
});

Deno.test("numbers of skills may be ranges", () => {
  const parse = (typed) => parseTyped("candidates", SWEEP_SETTINGS.candidates, typed);
  assert.deepEqual(parse("1-3, 5 7 to 8;10 – 11"), [1, 2, 3, 5, 7, 8, 10, 11]);
  for (const wrong of ["4-1", "0", "2.5", "x", "1-9999999999", "1"]) {
    assert.throws(() => parse(`1, ${wrong}`), /two or more numbers from 1 to 256/);
  }
});

Deno.test("a page names a setting by its field's label", () => {
  assert.equal(
    inFields(say`Use ${setting("blank", "wrong")}. ${setting("ignore")} drops "--this".`),
    'Use the setting “A blank means: Wrong”. The setting “Columns to pass over” drops "--this".',
  );
});

Deno.test("every setting that the library's messages name is in the table", () => {
  const lib = new URL("../../lib/", import.meta.url);
  const files = readdirSync(lib, { recursive: true })
    .filter((file) => /\.tsx?$/.test(file) && !/^(cli|server)/.test(file));
  for (const file of files) {
    const source = readFileSync(new URL(file, lib), "utf8");
    for (const [, name] of source.matchAll(/\bsetting\(\s*"(\w+)"/g)) {
      assert.ok(SETTINGS[name]?.label, `${file} names ${name}`);
    }
  }
});
