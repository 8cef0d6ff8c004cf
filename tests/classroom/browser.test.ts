import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import {
  assertAccessible,
  assertFitsWidth,
  browserTest,
  hydrated,
  PHONE,
  visit,
} from "../support/browser.ts";
import { api } from "../support/runs.ts";
import { startServer } from "../support/server.ts";
import { peek } from "./school.ts";
import { itemOf } from "./simulation.ts";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function follow(page, locator, address) {
  await locator.click();
  await page.waitForURL(address);
  await hydrated(page);
}

async function assertUsable(page) {
  await assertAccessible(page);
  await assertFitsWidth(page);
}

browserTest("three learners join, answer, and appear in their states", async (newPage) => {
  await using server = await startServer();
  using database = peek(server);
  const teacher = await newPage();
  await teacher.clock.install();
  /** The dashboard asks for news every few seconds, which need not be waited out. */
  async function refreshed(locator, state = "visible") {
    let isDone = false;
    const waiting = locator.waitFor({ state }).finally(() => isDone = true);
    while (!isDone) {
      await Promise.race([
        waiting,
        sleep(200).then(() => teacher.clock.runFor(1000)),
      ]);
    }
  }
  await visit(teacher, `${server.url}/classes?token=${server.token}`);
  await teacher.getByLabel("Name of the class").fill("Year 12");
  await follow(teacher, teacher.getByRole("button", { name: "Create" }), /classes\/\w+$/);
  await teacher.getByText("Nobody has joined yet").waitFor();
  const code = await teacher.locator(".big-code").textContent();

  async function join(name, options) {
    const page = await newPage(options);
    await visit(page, `${server.url}/join`);
    await page.getByLabel("Class code").fill(code.toLowerCase());
    await page.getByLabel("Your name").fill(name);
    await follow(page, page.getByRole("button", { name: "Join" }), "**/me");
    await follow(page, page.getByRole("link", { name: "A positive test" }), "**/rare-disease");
    return page;
  }
  /** Gives the right answer, or else makes the grader's `mistake`th known mistake. */
  async function answer(page, mistake) {
    const [latest] = database.all("SELECT max(id) AS id FROM variants");
    const { right, wrong } = database.answers(latest);
    await page.getByRole("textbox").fill((wrong[mistake] ?? right).posterior);
    await press(page, "Check");
    await page.getByText(mistake === undefined ? "Correct." : "Not yet.").waitFor();
  }
  const row = (name) => teacher.locator(`.state-grid tr:has(a:text-is("${name}"))`);
  const appears = (name, state) =>
    refreshed(
      row(name).locator("td").nth(itemOf("rare-disease")).getByLabel(state, { exact: true }),
    );

  const ada = await join("Ada");
  await answer(ada);
  await appears("Ada", "Solved");
  for (let more = 0; more < 2; more++) {
    await press(ada, "New numbers");
    await ada.getByRole("button", { name: "Check" }).waitFor();
    await answer(ada);
  }
  await ada.getByRole("button", { name: /^Next: / }).click();
  await ada.getByText("Why this one?").waitFor();
  await ada.close();

  const bo = await join("Bo", PHONE);
  await answer(bo, 1);
  await press(bo, "Hint");
  await bo.getByText("Hint 1.").waitFor();
  await answer(bo);
  await assertUsable(bo);
  await follow(bo, bo.getByRole("link", { name: "My class" }), "**/me");
  await assertUsable(bo);
  await follow(bo, bo.getByRole("link", { name: "Sign out of this device" }), "**/leave");
  await follow(bo, bo.getByRole("button", { name: "I have the code: sign out" }), "**/join");
  await bo.close();

  const cy = await join("Cy");
  for (const mistake of [0, 1, 2]) await answer(cy, mistake);
  await cy.close();

  await appears("Ada", "Proficient");
  await appears("Bo", "Struggled");
  await appears("Cy", "Not solved");
  await teacher.locator(".help").getByText("3 misses in a row").waitFor();
  assert.deepEqual(await teacher.locator(".help a").allTextContents(), ["Cy"]);
  await teacher.locator("li", { hasText: "Left out the prior" }).getByText("2 learners").waitFor();
  await teacher.getByText("Too few answers").waitFor();
  await assertUsable(teacher);
  await press(teacher, "Hide names");
  await row("Learner 3").waitFor();
  await follow(teacher, teacher.locator(".help a"), /learners\/\d+$/);
  for (const move of [() => teacher.reload(), () => teacher.goBack(), () => teacher.reload()]) {
    await move();
    await teacher.getByText("Learner 3").first().waitFor();
    assert.doesNotMatch(await teacher.content(), /\b(Ada|Bo|Cy)\b/);
  }
  await hydrated(teacher);
  const renewed = await api(server, "POST", `${new URL(teacher.url()).pathname}/code`);
  await refreshed(teacher.getByText(renewed.code));
  await teacher.route("**/api/classes/*", () => {}, { times: 1 });
  await refreshed(teacher.getByText("● Live"), "detached");

  await follow(teacher, teacher.locator(".help a"), /learners\/\d+$/);
  await press(teacher, "Reset private code");
  await press(teacher, "Reset it");
  assert.match(await teacher.locator(".big-code").textContent(), /^\w{4}-\w{4}-\w{4}$/);
  await assertUsable(teacher);
  await press(teacher, "Delete");
  await follow(teacher, teacher.getByRole("button", { name: "Delete for good" }), /classes\/\w+$/);
  assert.deepEqual(await teacher.locator(".state-grid a").allTextContents(), [
    "Learner 1",
    "Learner 2",
  ]);
  await teacher.close();
});

browserTest("the demo class is labelled, and usable on a phone in the dark", async (newPage) => {
  await using server = await startServer();
  const page = await newPage({ ...PHONE, colorScheme: "dark" });
  await visit(page, `${server.url}/classes?token=${server.token}`);
  await follow(page, page.getByRole("button", { name: "Open the demo class" }), /classes\/\w+$/);
  await page.getByText("These learners and their answers are made up.").waitFor();
  await page.locator(".curves svg").nth(5).waitFor();
  await assertUsable(page);

  await follow(page, page.getByRole("link", { name: "Settings and data" }), "**/settings");
  await assertUsable(page);
  await page.getByLabel("Name", { exact: true }).fill("Renamed");
  await follow(page, page.getByRole("button", { name: "Save" }), /classes\/\w+$/);
  await page.getByRole("heading", { name: "Renamed" }).waitFor();
  await page.close();
});
