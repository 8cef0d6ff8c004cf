import assert from "node:assert/strict";
import { join } from "node:path";
import { inScratchFolder, skillspace } from "../support/cli.ts";
import { assertAsReleased, bySubject, csvByColumn, FIXTURES, shapeOf } from "./released.ts";

const COMMANDS = "train predict evaluate export score next nearest diagnose report rename " +
  "inspect simulate bayes classify serve dimensions reproduce";

async function run(line, ...more) {
  const args = [...line.split(" "), ...more];
  const { code, stdout, stderr } = await skillspace(args, { folder: FIXTURES });
  assert.equal(code, 0, `${line}: ${stderr}`);
  return stdout;
}
const csv = async (line) => csvByColumn(await run(line));
const json = async (line, ...more) => JSON.parse(await run(line, ...more, "--json"));

Deno.test("commands print what they printed for the release's files", async () => {
  const { findings, ...diagnosis } = await json("diagnose expert.skillspace");
  assertAsReleased("commands", {
    predict: await csv("predict marginal.skillspace new.csv"),
    evaluate: await json("evaluate joint.skillspace new.csv"),
    score: await csv("score expert.skillspace new.csv"),
    scoreJoint: await csv("score joint.skillspace new.csv"),
    overall: await csv("score marginal.skillspace new.csv --overall"),
    next: await json("next marginal.skillspace --student s3"),
    nearest: await csv("nearest marginal.skillspace --item Item3"),
    export: await csv("export expert.skillspace --table item-parameters"),
    diagnose: { ...diagnosis, findings: bySubject(findings) },
    inspect: await json("inspect answers.csv"),
    classify: await csv("classify multinomial.classifier texts.csv --all"),
    explain: await json("classify bernoulli.classifier texts.csv --explain"),
  });
});

Deno.test("training prints every field that it printed", () =>
  inScratchFolder(async (folder) => {
    const out = (name) => ["--out", join(folder, name)];
    assertAsReleased("training", {
      train: shapeOf(await json("train answers.csv --skills 2 --epochs 20", ...out("model"))),
      bayes: shapeOf(await json("bayes texts.csv", ...out("classifier"))),
    });
  }));

Deno.test("every command keeps its flags", async () => {
  const flags = {};
  for (const command of COMMANDS.split(" ")) {
    const names = (await run(`${command} --help`)).match(/(?<=^ +)--[\w-]+/gm) ?? [];
    flags[command] = Object.fromEntries(names.map((name) => [name, true]));
  }
  assertAsReleased("flags", flags);
});
