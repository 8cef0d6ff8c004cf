import assert from "node:assert/strict";
import { join } from "node:path";
import { inScratchFolder, skillspace } from "../support/cli.ts";

Deno.test("a log is noticed, fitted beside the baselines, and traced row for row", () =>
  inScratchFolder(async (folder) => {
    const run = async (line) => {
      const result = await skillspace(line.split(" "), { folder });
      assert.equal(result.code, 0, result.stderr);
      return result;
    };
    await run("simulate learners --students 60 --answers 60 --skills 3 --items 15 --out log.csv");
    assert.match(
      (await run("train log.csv --skills 1")).stderr,
      /is practice.*so it is traced.*--method marginal/,
    );

    const { stdout } = await run("train log.csv --method tracing --compare pfa,bkt --json");
    const { responses, comparison } = JSON.parse(stdout);
    assert.equal(responses, 3600);
    assert.deepEqual(comparison.fits.map(({ method }) => method), ["tracing", "pfa", "bkt"]);
    assert.equal(comparison.comparable, true);

    const cells = (text) => text.trim().split("\n").slice(1).map((line) => line.split(","));
    const log = await Deno.readTextFile(join(folder, "log.csv"));
    const correct = log.slice(0, log.indexOf("\n")).split(",").indexOf("correct");
    const [rows, traced] = [
      cells(log),
      cells((await run("trace model.skillspace log.csv")).stdout),
    ];
    assert.deepEqual(traced.map((row) => row.slice(0, 2)), rows.map((row) => row.slice(0, 2)));
    const loss = traced.reduce(
      (total, [, , p], at) => total - Math.log(rows[at][correct] === "1" ? p : 1 - p),
      0,
    );
    const { logLoss } = JSON.parse((await run("evaluate model.skillspace log.csv --json")).stdout);
    assert.ok(Math.abs(logLoss - loss / rows.length) < 1e-4);
  }));
