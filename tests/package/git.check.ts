import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { inScratchFolder, ROOT } from "../support/cli.ts";
import { assertTrainsAndClassifies, projectWith } from "./project.ts";

/** Gives `work` a folder with a fresh clone, `skillspace`, of the files as they are now. */
const withClone = (work) =>
  inScratchFolder((folder) => {
    const clone = join(folder, "skillspace");
    const git = (...args) => execFileSync("git", ["-C", clone, ...args]);
    execFileSync("git", ["init", "--quiet", clone]);
    git("--work-tree", ROOT, "add", "--all");
    git("-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-qm", "Snapshot");
    git("reset", "--hard", "--quiet");
    return work(clone, folder);
  });

const deno = (cwd, ...args) => execFileSync(Deno.execPath(), args, { cwd, encoding: "utf8" });

Deno.test("installed from a git address, the package trains and classifies", () =>
  withClone((clone) => assertTrainsAndClassifies(projectWith(`git+${pathToFileURL(clone)}`))));

Deno.test("bare `deno bench` runs in a fresh clone", () =>
  withClone((clone) => {
    const printed = deno(clone, "bench");
    for (const name of ["joint epoch", "marginal sweep", "Naive Bayes scoring"]) {
      assert.ok(printed.includes(name), name);
    }
  }));

Deno.test("another Deno project imports a fresh clone, as docs/reference/library.md says", () =>
  withClone((_, folder) => {
    const project = join(folder, "project");
    const imports = { skillspace: "../skillspace/lib/mod.ts" };
    Deno.mkdirSync(project);
    Deno.writeTextFileSync(join(project, "deno.json"), JSON.stringify({ imports }));
    Deno.writeTextFileSync(
      join(project, "main.ts"),
      `import { fit, readResponses } from "skillspace";
      const { responses } = await readResponses("student,a,b\\nAda,1,0\\nBen,0,1\\nCy,1,1");
      console.log((await fit(responses, { skills: 2 })).skills.join());`,
    );
    assert.equal(deno(project, "run", "--check", "main.ts"), "Skill 1,Skill 2\n");
  }));
