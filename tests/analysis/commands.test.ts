import assert from "node:assert/strict";
import { join } from "node:path";
import readExcelFile from "read-excel-file/universal";
import { decodeModel, encodeModel, modelTable, nextItems } from "../../lib/mod.ts";
import { inScratchFolder, skillspace } from "../support/cli.ts";
import { sharedModel } from "./support.ts";

const NEW_ANSWERS = "student,item,correct\nann,i01,1\nann,i02,1\nann,new,1\nbo,i01,0\nbo,i02,0\n";

/** Runs `work` with a command line in a folder that holds the model `m` and `new.csv`. */
function withModel(name, work) {
  Deno.test(name, () =>
    inScratchFolder(async (folder) => {
      await Deno.writeFile(join(folder, "m"), encodeModel(await sharedModel()));
      await Deno.writeTextFile(join(folder, "new.csv"), NEW_ANSWERS);
      await work((...args) => skillspace(args, { folder }), (file) => join(folder, file));
    }));
}

withModel(
  "rename saves a name, which export keeps from running as a formula",
  async (run, path) => {
    assert.equal((await run("rename", "m", "skill2", "=1+1")).code, 0);
    assert.equal(decodeModel(await Deno.readFile(path("m"))).skills[1], "=1+1");
    const lines = (await run("export", "m", "--table", "q")).stdout.trimEnd().split("\n");
    assert.equal(lines[0], "item,skill1,'=1+1,skill3,skill4");
    assert.match(lines[60], /^i60(,[01]){4}$/);
    const unnamed = await run("export", "m");
    assert.equal(unnamed.code, 2);
    assert.match(unnamed.stderr, /item-parameters/);
  },
);

withModel("a workbook that is packed in many pieces opens with every cell", async (run, path) => {
  assert.equal((await run("export", "m", "--out", "all.xlsx")).code, 0);
  const sheets = await readExcelFile((await Deno.readFile(path("all.xlsx"))).buffer);
  for (const name of ["student-intervals", "item-parameters"]) {
    const { columns, rows } = modelTable(await sharedModel(), name);
    assert.deepEqual(sheets.find(({ sheet }) => sheet === name).data, [columns, ...rows]);
  }
});

withModel("score gives each new student an interval in each skill", async (run, path) => {
  const { stdout, stderr } = await run("score", "m", "new.csv");
  const [head, ...rows] = stdout.trimEnd().split("\n").map((line) => line.split(","));
  assert.deepEqual(head, ["student", "skill", "estimate", "low", "high"]);
  assert.equal(rows.length, 8);
  assert.ok(rows.every(([, , estimate, low, high]) => +low < +estimate && +estimate < +high));
  const total = (id) => rows.reduce((sum, row) => sum + (row[0] === id ? +row[2] : 0), 0);
  assert.ok(total("ann") > total("bo"));
  assert.match(stderr, /does not know 1 item/);

  await Deno.writeTextFile(path("other.csv"), "student,item,correct\nann,z,1\nbo,z,0\n");
  const other = await run("score", "m", "other.csv");
  assert.deepEqual([other.code, other.stdout], [1, ""]);
  assert.match(other.stderr, /knows none of the items/);
});

withModel("next serves the model's students and new ones", async (run) => {
  const known = JSON.parse((await run("next", "m", "--student", "s001", "--json")).stdout);
  assert.deepEqual(known.items, nextItems(await sharedModel(), "s001"));
  assert.match(known.warnings[0], /repeats/);
  const { stdout } = await run("next", "m", "--student=bo", "--answers=new.csv", "--chance=.6");
  assert.match(stdout, /It practises "skill\d".* 60%/);
  assert.doesNotMatch(stdout, /i0[12]/);
  const stranger = await run("next", "m", "--student", "bo");
  assert.equal(stranger.code, 1);
  assert.match(stranger.stderr, /no student "bo"/);
});

withModel("report writes a page, but never over its model", async (run, path) => {
  assert.equal((await run("report", "m", "--out", "m")).code, 1);
  assert.equal((await run("report", "m", "--out", "r.html", "--title", "Year 7")).code, 0);
  assert.match(await Deno.readTextFile(path("r.html")), /<h1>Year 7<\/h1>/);
});

withModel("nearest and diagnose print their results", async (run) => {
  const { stdout } = await run("nearest", "m", "--item", "i01", "--count", "2");
  assert.match(stdout, /^item,distance\n(i\d\d,[\d.]+\n){2}$/);
  const diagnosis = JSON.parse((await run("diagnose", "m", "--json")).stdout);
  assert.deepEqual(Object.keys(diagnosis), [
    "findings",
    "notices",
    "warnings",
    "worthALook",
    "verdict",
  ]);
});
