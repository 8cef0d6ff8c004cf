import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/cli.ts";

const read = (path) => Deno.readTextFileSync(join(ROOT, path));
const page = read("docs/reference/architecture.md");

Deno.test("the architecture page names only files and folders that exist", () => {
  const paths = page.match(/(?<=`)\w+\/[\w./-]*(?=`)/g);
  assert.deepEqual(paths.filter((path) => !existsSync(join(ROOT, path))), []);
});

Deno.test("each equation of both papers has a function that exists", () => {
  const [, skills, bayes] = page.split(/^\| Equations/m);
  for (const [table, equations] of [[skills, 8], [bayes, 27]]) {
    const found = new Set();
    for (const [, numbers, name, file] of table.matchAll(/^\| (\d[\d, ]*)\|.*`(\w+)`.*`(.+)`/gm)) {
      assert.ok(read(file).includes(`function ${name}(`), `${file} has no ${name}`);
      for (const number of numbers.split(",")) found.add(Number(number));
    }
    assert.deepEqual(found, new Set(Array.from({ length: equations }, (_, at) => at + 1)));
  }
});
