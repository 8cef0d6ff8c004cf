import assert from "node:assert/strict";
import { join } from "node:path";
import { decodeModel } from "../../lib/mod.ts";
import { predictPairs, scoreStudents, traceAnswers } from "../../lib/server/jobs/apply.ts";
import { suggestItems } from "../../lib/server/jobs/next.ts";
import { inScratchFolder, ROOT, skillspace } from "../support/cli.ts";

const ANSWERS = join(ROOT, "tests/fixtures/release/answers.csv");
const DOUBT = /had not converged/;

Deno.test("whatever uses a doubtful model says so, on the command line and in the API", () =>
  inScratchFolder(async (folder) => {
    await skillspace(["train", ANSWERS, "--skills", "1", "--epochs", "1", "--out", "m"], {
      folder,
    });
    const calls = [
      ["score", "m", ANSWERS],
      ["predict", "m", ANSWERS],
      ["trace", "m", ANSWERS],
      ["export", "m", "--table", "summary"],
      ["next", "m", "--student", "s1"],
      ["nearest", "m", "--student", "s1"],
    ];
    for (const args of calls) {
      const { code, stderr } = await skillspace(args, { folder });
      assert.deepEqual([code, stderr.split(DOUBT).length - 1], [0, 1], args[0]);
    }

    const model = decodeModel(await Deno.readFile(join(folder, "m")));
    const rows = [{ student: "new", item: "Item2", correct: true }];
    for (const job of [predictPairs, scoreStudents, traceAnswers]) {
      assert.match(JSON.parse(await job({ model, rows })).warnings[0], DOUBT);
    }
    assert.match(suggestItems({ model }).warnings[0], DOUBT);
  }));
