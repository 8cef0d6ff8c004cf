import assert from "node:assert/strict";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { COMMANDS, loadCommand } from "../../lib/cli/commands.ts";
import { parseFlags } from "../../lib/cli/flags.ts";
import { inScratchFolder } from "../support/cli.ts";

const ANSWERS = "student,item,correct\n" +
  Array.from({ length: 120 }, (_, at) => `s${at >> 2},q${at % 4},${+(at * at % 7 < 3)}\n`).join("");

/** In this process, for speed. A word with a dot in it is a file in `folder`. */
function runner(folder) {
  return async (line) => {
    const [name, ...args] = line.split(" ").map((word) =>
      /\w\.[a-z]/.test(word) ? join(folder, word) : word
    );
    const command = await loadCommand(name);
    const { positionals, values } = await parseFlags(name, command.flags, args);
    await command.run(positionals, values);
  };
}

Deno.test("every command that writes a file has --force", async () => {
  for (const name of Object.keys(COMMANDS)) {
    const { flags } = await loadCommand(name);
    assert.ok(!flags.out || flags.force, name);
  }
});

Deno.test("a command replaces its own kind of file, and another only with --force", () =>
  inScratchFolder(async (folder) => {
    const run = runner(folder);
    writeFileSync(join(folder, "answers.csv"), ANSWERS);
    const texts = Array.from(
      { length: 20 },
      (_, at) => at % 2 ? "cat purrs,pet" : "oak grows,tree",
    );
    writeFileSync(join(folder, "texts.csv"), ["text,label", ...texts].join("\n"));
    const calls = {
      "m.model": "train answers.csv --skills 1 --threads 1 --json --out",
      "copy.model": "rename m.model --names Sums --out",
      "t.csv": "export m.model --table overall --out",
      "all.xlsx": "export m.model --out",
      "r.html": "report m.model --out",
      "log.csv": "simulate learners --students 2 --answers 5 --out",
      "set.csv": "simulate 2q2 --students 3 --items 4 --out",
      "c.json": "bayes texts.csv --json --out",
      "c.svg": "bayes texts.csv --json --plot",
    };
    for (const [file, call] of Object.entries(calls)) {
      const path = join(folder, file);
      writeFileSync(path, ANSWERS);
      await assert.rejects(run(`${call} ${file}`), /exists and is not .* --force/, call);
      assert.equal(readFileSync(path, "utf8"), ANSWERS);
      await run(`${call} ${file} --force`);
      assert.notEqual(readFileSync(path, "utf8"), ANSWERS);
      await run(`${call} ${file}`);
    }
    await run("export m.model --table q --out t.csv");
    await assert.rejects(run("report m.model --out m.model --force"), /also the input/);
    await assert.rejects(run("bayes texts.csv --plot r.html"), /not a page or plot that "bayes"/);

    symlinkSync("answers.csv", join(folder, "link.csv"));
    await assert.rejects(run("train link.csv --out answers.csv --force"), /also the input/);
    await assert.rejects(run("train answers.csv --out link.csv --force"), /also the input/);
    writeFileSync(join(folder, "q.csv"), "item,Sums\nq0,1\n");
    await assert.rejects(run(`simulate 2q2 --out new.csv --truth ${folder}`), /q.csv" exists/);
    assert.equal(readFileSync(join(folder, "answers.csv"), "utf8"), ANSWERS);
  }));
