import assert from "node:assert/strict";
import { unzipSync } from "fflate";
import { matching } from "../../lib/server/runs/search.ts";
import { Random } from "../../lib/statistics/random.ts";
import { browserTest, PHONE, visit } from "../support/browser.ts";
import { api } from "../support/runs.ts";
import { startServer } from "../support/server.ts";
import { arrive, button, chooseFile, heading, link } from "./support.ts";

const RIGHT = [..."ABCDABCDABCD"];

/** Raw choices. Q7 is far harder in the south than skill explains. */
function exam() {
  const random = new Random(1);
  const rows = Array.from({ length: 600 }, (_, at) => {
    const [level, isSouth] = [random.uniform(-1.7, 1.7), at % 2 === 1];
    const choices = RIGHT.map((right, item) => {
      const logit = 1.5 * (level + 0.8 - item / 8) - (isSouth && item === 6 ? 2 : 0);
      const wrong = [..."ABCD"].filter((option) => option !== right);
      return random.uniform() < 1 / (1 + Math.exp(-logit)) ? right : wrong[random.below(3)];
    });
    const name = at === 300 ? "Ana López" : `Pat Number${at}`;
    return [`s${at}`, name, isSouth ? "South" : "North", ...choices];
  });
  return [["student", "name", "campus", ...RIGHT.map((_, at) => `Q${at + 1}`)], ...rows].join("\n");
}

browserTest(
  "raw choices, a key and groups lead to the wrong key and the DIF table",
  async (newPage) => {
    await using server = await startServer();
    const page = await newPage({ ...PHONE, expectedErrors: /status of 400/ });
    await visit(page, server.link.replace("/?", "/runs/new?"));
    await chooseFile(page, "File of answers", "exam.csv", exam());
    await page.getByRole("alert").getByText("Answer key").waitFor();
    await page.getByLabel("Answer key", { exact: true }).fill(RIGHT.with(2, "A").join(","));
    await page.getByLabel("Answer key", { exact: true }).blur();
    await page.getByLabel("Compare groups by").selectOption("campus");
    await page.getByLabel("Cut score").fill("55%");
    await page.getByLabel("A set number").check();
    await page.getByLabel("Number of skills").fill("1");
    await button(page, "Start the run").click();

    await arrive(page, "The cut");
    const advice = await page.locator(".finding", { hasText: "Check the key" }).innerText();
    assert.match(advice, /^Check the key\s+Items that strong students miss\s+.*"Q3".*"C"/);
    await link(page, '"Q3"').first().click();
    await arrive(page, "Q3");
    await page.getByRole("rowheader", { name: "A (key)" }).waitFor();
    await link(page, "Groups").click();
    await arrive(page, "Whether items work differently");
    const dif = page.getByRole("region", { name: "Differential item functioning" }).getByRole(
      "row",
    );
    assert.match(await dif.nth(1).innerText(), /^Q7\s+South\s+−\d.*C: large/);
    assert.equal(await dif.filter({ hasText: "C: large" }).count(), 1);

    await link(page, "Students").click();
    await page.getByLabel("Find students by name or id").fill("lopez");
    await page.keyboard.press("Enter");
    await link(page, "s300").click();
    await arrive(page, "Ana López");
    await page.getByText("Chance above the cut").waitFor();
    await button(page, "Change the cut").click();
    await page.getByLabel("Cut score").fill("120%");
    await page.keyboard.press("Enter");
    await page.getByRole("alert").getByText("above 0 and below 1").waitFor();
    await page.getByLabel("Cut score").fill("");
    await page.keyboard.press("Enter");
    await button(page, "Set a cut").waitFor();
    await heading(page, "Ana López").waitFor();
    assert.equal(await page.getByText("Chance above the cut").count(), 0);

    const [{ id, request }] = (await api(server, "GET", "/runs")).runs;
    assert.equal(request.cut, undefined);
    await api(server, "GET", `/runs/${id}/tables/mastery`, undefined, 400);
    const { error } = await api(server, "GET", `/runs/${id}/tables/items?cut=0.5`, undefined, 400);
    assert.match(error, /goes with the tables mastery and decisions/);
    const { rows } = await api(server, "GET", `/runs/${id}/tables/mastery?cut=0.5&format=json`);
    assert.ok(rows.length >= 600);
    const book = unzipSync(await (await server.asOwner(`/api/runs/${id}/workbook`)).bytes());
    assert.match(
      new TextDecoder().decode(book["xl/workbook.xml"]),
      /name="options"[^]*name="dif"|name="dif"[^]*name="options"/,
    );
  },
);

Deno.test("a search takes a name's words in any order, with or without accents", () => {
  const people = [{ id: "7", name: "Ana López" }, { id: "17", name: "Ana Smith" }, { id: "x" }];
  const found = (search) => people.filter(matching(search)).map(({ id }) => id);
  assert.deepEqual(["LOPEZ, ana", "ana", "17", "", "z"].map(found), [["7"], ["7", "17"], ["17"], [
    "7",
    "17",
    "x",
  ], ["7"]]);
});
