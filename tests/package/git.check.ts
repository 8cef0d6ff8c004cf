import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { inScratchFolder, ROOT } from "../support/cli.ts";
import { assertTrainsAndClassifies, projectWith } from "./project.ts";

Deno.test("installed from a git address, the package trains and classifies", () =>
  inScratchFolder((repository) => {
    // A repository of its own, so that it holds the files as they are now, committed or not.
    const git = (...args) => execFileSync("git", args, { cwd: repository });
    git("init", "--quiet");
    git("--work-tree", ROOT, "add", "--all");
    git("-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-qm", "Snapshot");
    assertTrainsAndClassifies(projectWith(`git+${pathToFileURL(repository)}`));
  }));
