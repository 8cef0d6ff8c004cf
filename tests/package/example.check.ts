import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { QUESTIONS } from "../../examples/practice-app/questions.js";
import { staticFile } from "../../lib/server/host/static-files.ts";
import { browserTest } from "../support/browser.ts";
import { ROOT } from "../support/cli.ts";
import { projectWith, TARBALL } from "./project.ts";

const project = projectWith(TARBALL);
cpSync(join(ROOT, "examples/practice-app"), project.folder, { recursive: true });

browserTest(
  "the example app starts with no data, and keeps its learner through refits",
  async (newPage) => {
    await using server = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      async (request) =>
        await staticFile(project.folder, request, new URL(request.url).pathname) ??
          new Response(null, { status: 404 }),
    );
    const page = await newPage({ expectedErrors: /404/ });
    const chanceIn = async (skill) =>
      parseInt((await page.locator("li", { hasText: skill }).textContent()).split(": ")[1]);
    await page.goto(`http://127.0.0.1:${server.addr.port}/index.html`);
    assert.equal(await chanceIn("Adding"), await chanceIn("Dividing"));

    for (const count of [40, 80]) {
      for (let turn = 0; turn < 40; turn++) {
        const item = await page.textContent("#question");
        const { answer, skills } = QUESTIONS.find((one) => one.item === item);
        await page.fill("input", String(skills[0] === "Dividing" ? 0 : answer));
        await page.press("input", "Enter");
      }
      const { student, answers } = await page.evaluate("({ ...localStorage })");
      project.write("answers.jsonl", answers);
      assert.match(
        project.run("node", "refit.js", "answers.jsonl"),
        new RegExp(`on ${count} answers`),
      );
      assert.ok(!project.read("model.skillspace").includes(student));
      await page.reload();
      assert.ok(await chanceIn("Adding") > 75 && await chanceIn("Dividing") < 25);
    }
  },
);
