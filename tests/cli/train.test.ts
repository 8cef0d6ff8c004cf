import assert from "node:assert/strict";
import { join } from "node:path";
import { inScratchFolder, ROOT, skillspace } from "../support/cli.ts";

const ANSWERS = join(ROOT, "data/fraction-subtraction.csv");
const Q = join(ROOT, "data/fraction-subtraction-q.csv");

Deno.test("train with no file fits the example, and predict and evaluate read its model", () =>
  inScratchFolder(async (folder) => {
    const trained = await skillspace(["train", "--q", Q], { folder });
    assert.match(
      trained.stdout,
      /better than item means[^]*Common denominator +\d+ items[^]*Saved .*model\.skillspace/,
    );

    const input = "item,student,correct\nItem3,s2,0\nItem3,s02,1\n";
    const predicted = await skillspace(["predict", "model.skillspace", "-"], { folder, input });
    assert.match(
      predicted.stdout,
      /^student,item,probability\ns2,Item3,0\.[89]\d+\ns02,Item3,0\.[45]\d+\n$/,
    );
    assert.match(predicted.stderr, /does not know 1 student \("s02"\)/);

    const evaluated = JSON.parse(
      (await skillspace(["evaluate", "model.skillspace", ANSWERS, "--json"], { folder })).stdout,
    );
    assert.deepEqual(Object.keys(evaluated), ["responses", "logLoss", "auc", "accuracy"]);
    assert.ok(evaluated.logLoss < 0.36 && evaluated.auc > 0.9);
  }));

Deno.test("train --json prints one object of counts", () =>
  inScratchFolder(async (folder) => {
    const { stdout } = await skillspace([
      "train",
      ANSWERS,
      "--method",
      "joint",
      "--skills",
      "2",
      "--json",
    ], { folder });
    const { method, students, items, responses, skills, epochs, fitSeconds, warnings } = JSON.parse(
      stdout,
    );
    assert.deepEqual([method, students, items, responses, skills, warnings], [
      "joint",
      536,
      20,
      10720,
      2,
      [],
    ]);
    assert.ok(epochs > 10 && fitSeconds > 0);
  }));

Deno.test("bad input exits with 1 and a wrong call with 2, and the old model stays", () =>
  inScratchFolder(async (folder) => {
    await Deno.writeTextFile(join(folder, "model.skillspace"), "SKILLSPC old");
    await Deno.writeTextFile(join(folder, "q.csv"), "item,skill\nx,adding\ny,adding\n");
    const cases = [
      [["train", "missing.csv"], 1, /missing.csv.*no such file/],
      [["train", "--q", "q.csv"], 1, /items do not match/],
      [["train", "q.csv", "--out", "q.csv"], 1, /also the input/],
      [["train", "--out", "."], 1, /is a folder/],
      [["evaluate", "q.csv", ANSWERS], 1, /not a Skillspace model/],
      [["train", "--skills", "many"], 2, /--skills takes a whole number/],
      [["train", "--seed", "-1"], 2, /--seed takes a whole number from 0, not "-1"/],
      [["train", "--speed"], 2, /--speed/],
      [["predict", "model.skillspace"], 2, /PAIRS is missing/],
      [["learn"], 2, /no command "learn"/],
    ];
    for (const [args, expectedCode, message] of cases) {
      const { code, stdout, stderr } = await skillspace(args, { folder });
      assert.equal(code, expectedCode, stderr);
      assert.match(stderr, message);
      assert.doesNotMatch(stdout + stderr, /\n\s+at /);
    }
    assert.equal(await Deno.readTextFile(join(folder, "model.skillspace")), "SKILLSPC old");
  }));
