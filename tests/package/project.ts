// These checks use the package as its users do, so they are named *.check.ts and have a task of
// their own, which packs it first: `deno task test:package`.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { ROOT } from "../support/cli.ts";

export const TARBALL = join(ROOT, `${manifest.name}-${manifest.version}.tgz`);

/** npm itself calls a shell and, for a git address, git, whose scripts call the rest. */
const TOOLS = ["node", "npm", "npx", "sh", "git", "basename", "sed", "uname"];

/** A new project outside the checkout, with `packages` installed and no Deno on its PATH. */
export function projectWith(...packages) {
  const folder = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "skillspace project " }));
  addEventListener("unload", () => rmSync(folder, { recursive: true }));
  const tools = join(folder, ".tools");
  mkdirSync(tools);
  for (const tool of TOOLS) symlinkSync(onPath(tool), join(tools, tool));
  const env = {
    ...Object.fromEntries(Object.entries(Deno.env.toObject()).filter(isUsersOwn)),
    PATH: [join(folder, "node_modules/.bin"), tools].join(delimiter),
  };

  const project = {
    folder,
    env,
    path: (name) => join(folder, name),
    write: (name, text) => writeFileSync(join(folder, name), text),
    read: (name) => Deno.readTextFileSync(join(folder, name)),
    attempt: (command, ...args) => spawnSync(command, args, { cwd: folder, env, encoding: "utf8" }),
    /** Returns what a command prints, and fails if the command does. */
    run(command, ...args) {
      const { status, stdout, stderr, error } = project.attempt(command, ...args);
      assert.equal(status, 0, `${command} ${args.join(" ")}\n${error ?? ""}${stdout}${stderr}`);
      return stdout;
    },
  };
  project.write("package.json", JSON.stringify({ private: true, type: "module" }));
  project.run("npm", "install", "--no-audit", "--no-fund", ...packages);
  return project;
}

/** The two things that the package is for, through its command. */
export function assertTrainsAndClassifies({ run, write }) {
  const trained = JSON.parse(run("skillspace", "train", "--skills", "2", "--json"));
  assert.deepEqual([trained.students, trained.items, trained.skills], [536, 20, 2]);

  const texts = Array.from({ length: 20 }, (_, at) => [
    `sport,the team scored a goal in match ${at}`,
    `food,bake the bread in a hot oven ${at}`,
  ]);
  write("texts.csv", ["label,text", ...texts.flat()].join("\n"));
  write("new.csv", "id,text\na,a late goal\nb,fresh bread\n");
  run("skillspace", "bayes", "texts.csv", "--out", "texts.classifier");
  const [, first, second] = run("skillspace", "classify", "texts.classifier", "new.csv").split(
    "\n",
  );
  assert.match(first, /^a,.*sport/);
  assert.match(second, /^b,.*food/);
}

function onPath(tool) {
  const found = Deno.env.get("PATH").split(delimiter).map((folder) => join(folder, tool));
  return found.find(existsSync) ?? assert.fail(`${tool} is not on the PATH.`);
}

/** Leaves out what `npx deno task` added to the environment. */
function isUsersOwn([name]) {
  return !/^(INIT_CWD|npm_(package|lifecycle|command|config_(local_prefix|yes)))/.test(name);
}
