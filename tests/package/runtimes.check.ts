// One seed gives the same bytes from the checkout and from the package, in every runtime, on one
// thread or two.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { staticFile } from "../../lib/server/host/static-files.ts";
import * as checkout from "../../lib/mod.ts";
import { browserTest } from "../support/browser.ts";
import { fingerprints } from "./fingerprints.js";
import { projectWith, TARBALL } from "./project.ts";

const project = projectWith(TARBALL, "bun@1.5.0");
const expected = await fingerprints(checkout, 1);
const ISOLATION = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

copyFileSync(new URL("fingerprints.js", import.meta.url), project.path("fingerprints.js"));
project.write(
  "main.js",
  `import * as skillspace from "skillspace";
  import { fingerprints } from "./fingerprints.js";
  console.log(JSON.stringify([await fingerprints(skillspace, 1), await fingerprints(skillspace, 2)]));`,
);

function assertSame([one, two], { sharesMemory }) {
  assert.deepEqual(one, expected);
  assert.deepEqual(two.hashes, expected.hashes);
  assert.equal(two.usedWorkers.marginal, sharesMemory);
  assert.ok(two.usedWorkers.sweep);
}

const COMMANDS = { Node: ["node"], Bun: ["bun"], Deno: [Deno.execPath(), "run", "--allow-read"] };
for (const [runtime, command] of Object.entries(COMMANDS)) {
  Deno.test(`${runtime} gives the same bytes`, () => {
    assertSame(JSON.parse(project.run(...command, "main.js")), { sharesMemory: true });
  });
}

for (const isolated of [true, false]) {
  const name = `Chromium gives the same bytes ${isolated ? "with" : "without"} COOP and COEP`;
  browserTest(name, async (newPage) => {
    await using server = serveProject(isolated ? ISOLATION : {});
    const page = await newPage();
    await page.goto(`http://127.0.0.1:${server.addr.port}/`);
    const results = await page.evaluate(`(async () => {
      const skillspace = await import("/node_modules/skillspace/dist/lib/mod.js");
      const { fingerprints } = await import("/fingerprints.js");
      return [await fingerprints(skillspace, 1), await fingerprints(skillspace, 2)];
    })()`);
    assertSame(results, { sharesMemory: isolated });
  });
}

function serveProject(headers) {
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const response = await staticFile(project.folder, request, new URL(request.url).pathname) ??
      new Response("<!doctype html>", { headers: { "content-type": "text/html" } });
    for (const [name, value] of Object.entries(headers)) response.headers.set(name, value);
    return response;
  });
}
