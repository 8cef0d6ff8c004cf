import { pathToFileURL } from "node:url";
import { ROOT } from "../support/cli.ts";
import { assertTrainsAndClassifies, projectWith } from "./project.ts";

Deno.test("the last commit, installed from its git address, trains and classifies", () => {
  assertTrainsAndClassifies(projectWith(`git+${pathToFileURL(ROOT)}#HEAD`));
});
