import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { findExercise } from "../../lib/course/catalogue.ts";
import { OUTLINE } from "../../lib/course/outline.ts";
import { drawVariant } from "../../lib/course/problem.ts";
import {
  assertAccessible,
  assertFitsWidth,
  browserTest,
  PHONE,
  visit,
} from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { solve } from "./solvers.ts";

const BUDGET = 60_000;

function secondSolution(id) {
  return solve(id, drawVariant(findExercise(id), 1).question);
}

/** Where a handle is, and where it should go, given as shares of the plot from its bottom left. */
async function dragPath(within, name, [across, up]) {
  await within.locator(".plot").scrollIntoViewIfNeeded();
  const handle = await within.locator(`.plot-handle[aria-label^="${name}"]`).boundingBox();
  const area = await within.locator(".plot .plot-axes rect").boundingBox();
  return [
    { x: handle.x + handle.width / 2, y: handle.y + handle.height / 2 },
    { x: area.x + across * area.width, y: area.y + (1 - up) * area.height },
  ];
}

async function drag(within, name, target) {
  const { mouse } = within.page();
  const [from, to] = await dragPath(within, name, target);
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(to.x, to.y, { steps: 3 });
  await mouse.up();
}

/** Presses Tab until the focus is on `target`. */
async function tabTo(target, key = "Tab") {
  await target.waitFor();
  for (let presses = 0; presses < 40; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await target.page().keyboard.press(key);
  }
  assert.fail(`The keyboard cannot reach ${target}.`);
}

const button = (page, name) => page.getByRole("button", { name, exact: true });
const isFinished = (page) => page.locator(".onwards").getByText("Finished").waitFor();

browserTest("a lesson is finished by dragging", async (newPage) => {
  await using server = await startServer();
  await using page = await newPage();
  await visit(page, `${server.url}/learn/shift`);
  const [figure, exercise] = [page.locator(".figure"), page.locator(".exercise")];

  await drag(figure, "Shift", [0.5, 0.25]);
  assert.equal(await figure.locator("[name=shift]").inputValue(), "−1");
  assert.equal(await figure.locator("[name=m]").inputValue(), "0.368");
  assert.match(await figure.locator(".formulas").textContent(), /=0\.368/);
  await button(page, "Next task").click();
  await drag(figure, "Shift", [0.2, 0.85]);
  await button(page, "Next task").click();
  await drag(figure, "Posterior", [1, 0.1]);
  await figure.getByText("Done.").first().waitFor();

  // The exercises' plots span six log units, and a line's shift is its height over the diagonal.
  const slideTo = (shift) => drag(exercise, "Shift", [0.5 - shift / 12, 0.5 + shift / 12]);
  await slideTo(Number(secondSolution("shift-between").right.shift));
  await exercise.locator("[name=m]").fill(
    `exp(${await exercise.locator("[name=shift]").inputValue()})`,
  );
  await button(page, "Check").click();
  await button(page, "Next exercise").click();
  await page.getByRole("heading", { name: "From losses to a shift" }).waitFor();
  await slideTo(Number(secondSolution("shift-from-losses").right.shift));
  await button(page, "Check").click();
  await isFinished(page);

  await page.waitForURL(/exercise=shift-from-losses/);
  const posterior = await figure.locator("[name=posterior]").inputValue();
  await visit(page, page.url());
  assert.equal(await figure.locator("[name=posterior]").inputValue(), posterior);
  await page.getByRole("heading", { name: "From losses to a shift" }).waitFor();
  await isFinished(page);
});

browserTest("a lesson is finished by keyboard alone", async (newPage) => {
  await using server = await startServer();
  await using page = await newPage();
  await visit(page, `${server.url}/learn/posterior`);
  const { keyboard } = page;
  const [figure, exercise] = [page.locator(".figure"), page.locator(".exercise")];
  const press = async (target, keys, tab) => {
    await tabTo(target, tab);
    for (const key of keys) await keyboard.press(key);
  };
  const nextTask = async (number) => {
    await press(button(page, "Next task"), ["Enter"], "Shift+Tab");
    await page.locator(`[aria-label="Task ${number}"]:focus`).waitFor();
  };

  await press(figure.getByLabel("Posterior of the object"), Array(3).fill("Shift+ArrowLeft"));
  await nextTask(2);
  await press(figure.getByLabel("Slope of the line"), ["PageDown", "PageDown"]);
  await nextTask(3);
  await press(figure.getByRole("slider", { name: "Miss" }), Array(25).fill("ArrowRight"));

  const steps = Math.ceil(40 * Math.log10(secondSolution("slope-between").right.m));
  const arrows = Array(Math.abs(steps)).fill(steps > 0 ? "ArrowUp" : "ArrowDown");
  await press(exercise.getByLabel("Slope of the line"), arrows);
  await press(button(page, "Check"), ["Enter"]);

  for (const id of ["losses-for-slope", "losses-upside-down"]) {
    await press(button(page, "Next exercise"), ["Enter"]);
    await page.locator("h3:focus", { hasText: findExercise(id).title }).waitFor();
    for (const [name, value] of Object.entries(secondSolution(id).right)) {
      if (name === "side") {
        await press(exercise.getByRole("radio").first(), [
          value === "below" ? "Space" : "ArrowDown",
        ]);
      } else {
        await tabTo(exercise.locator(`[name=${name}]`));
        await keyboard.type(value.replace(".", ","));
      }
    }
    await press(button(page, "Check"), ["Enter"]);
  }
  await isFinished(page);
});

browserTest("a finger drags a handle without scrolling the page", async (newPage) => {
  await using server = await startServer();
  await using page = await newPage(PHONE);
  await visit(page, `${server.url}/learn/intercept?normalised=0&task=3`);
  const [from, to] = await dragPath(page.locator(".figure"), "Intercept", [0.5, 1 / 6]);
  const scrolled = await page.evaluate("scrollY");
  const session = await page.context().newCDPSession(page);
  const halfway = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  const touches = [["touchStart", from], ["touchMove", halfway], ["touchMove", to], ["touchEnd"]];
  for (const [type, ...touchPoints] of touches) {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await page.waitForURL(/q=-0\.1&|q=-0\.1$/);
  await page.getByText("All three objects are correctly placed.").waitFor();
  assert.equal(await page.evaluate("scrollY"), scrolled);
});

browserTest(
  "a wrong answer gets feedback, hints and then a solution, which earns no tick",
  async (newPage) => {
    await using server = await startServer();
    await using page = await newPage({ expectedErrors: /ERR_FAILED/ });
    await visit(page, `${server.url}/learn/priors`);
    const field = page.locator(".exercise input");
    const answer = async (text, reply) => {
      await field.fill(text);
      await field.press("Enter");
      await page.locator(".exercise").getByText(reply).waitFor();
    };
    const { right, wrong } = secondSolution("rare-disease");

    await answer("about half", "did not count as an attempt");
    await answer(wrong.posterior, "The question runs the other way");
    await page.route("**/api/learn/*", (route) => route.abort(), { times: 1 });
    await answer("0.99", "The server did not answer");
    assert.equal(await field.inputValue(), "0.99");

    for (const name of ["Hint", "Another hint", "Show the solution"]) {
      await button(page, name)
        .click();
    }
    await page.getByText("Worked solution").waitFor();
    assert.ok(Math.abs(await field.inputValue() - right.posterior) < 0.001);
    await assertAccessible(page);
    await page.getByText("0 of 6 done").waitFor();

    await button(page, "New numbers").click();
    await page.waitForURL(/seed=\d\d/);
    assert.equal(await field.inputValue(), "");
  },
);

browserTest("typing, arrow keys and Back do what they seem to", async (newPage) => {
  await using server = await startServer();
  await using page = await newPage();
  await visit(page, `${server.url}/learn/posterior`);
  const field = (name) => page.locator(`.figure [name=${name}]`);
  const type = async (name, text) => {
    await field(name).clear();
    await field(name).pressSequentially(text);
    await field(name).press("Enter");
  };
  // On the way, these read as 0 and as 0.2, either of which would do the task.
  for (const text of ["0.9", "0.2+0.6"]) await type("posterior", text);
  assert.equal(await field("posterior").inputValue(), "0.8");
  assert.equal(await page.locator(".step.ticked").count(), 0);
  await type("posterior", "0.3");
  await page.getByLabel("Task 1, done").waitFor();

  await page.getByText("More controls").click();
  for (const name of ["hit", "pass"]) await type(name, "1");
  await page.getByText("there is no line").waitFor();
  assert.doesNotMatch(
    await page.locator(".figure").textContent() + await field("m").inputValue(),
    /undefined/,
  );

  await visit(page, `${server.url}/learn/underflow?task=2&k=100`);
  const handle = page.locator(".figure").getByLabel("Number of features");
  const before = await handle.evaluate((element) => element.offsetLeft);
  await handle.press("Shift+ArrowLeft");
  assert.ok(await handle.evaluate((element) => element.offsetLeft) < before);
  await type("k", "200");
  await page.getByRole("link", { name: "Read on" }).click();
  await type("k", "210");
  await page.waitForURL(/k=210/);
  await page.goBack();
  await page.waitForURL(/k=210$/);
});

browserTest(
  "on a phone, a slow check keeps a correction, and feedback is in sight",
  async (newPage) => {
    await using server = await startServer();
    await using page = await newPage(PHONE);
    await visit(page, `${server.url}/learn/priors`);
    const field = page.locator(".exercise input");
    const { right, wrong } = secondSolution("rare-disease");

    await field.fill(wrong.posterior);
    await field.evaluate((element) => element.scrollIntoView({ block: "end" }));
    await field.press("Enter");
    const { y, height } = await page.locator(".exercise .notice").boundingBox();
    assert.ok(y >= 0 && y + height <= PHONE.viewport.height);

    const held = Promise.withResolvers();
    await page.route("**/api/learn/*", (route) => held.promise.then(() => route.continue()), {
      times: 1,
    });
    for (const text of ["0.99", right.posterior]) {
      await field.fill(text);
      await field.press("Enter");
    }
    held.resolve();
    await page.getByText("Correct.").waitFor();
    assert.equal(await field.inputValue(), right.posterior);
  },
);

browserTest(
  "a drag through a task, or a solution seen before a reload, earns no tick",
  async (newPage) => {
    await using server = await startServer();
    await using page = await newPage(PHONE);
    await visit(page, `${server.url}/learn/curve?task=2`);
    const { width, height } = await page.getByLabel("Task 2").boundingBox();
    assert.ok(width >= 44 && height >= 44);
    const slider = page.getByRole("slider", { name: /^Intercept q/ });
    const slide = (steps, type) =>
      slider.evaluate((input, [value, type]) => {
        Object.assign(input, { value }).dispatchEvent(new Event(type));
      }, [steps, type]);
    await slide(-50, "input");
    await page.locator(".tasks.done").waitFor();
    for (const type of ["input", "change"]) await slide(-400, type);
    await page.locator(".tasks:not(.done)").waitFor();

    await visit(page, `${server.url}/learn/priors`);
    const question = await page.locator(".exercise-question").textContent();
    while (await page.getByRole("button", { name: /hint/i }).count() > 0) {
      const hints = await page.locator(".hint").count();
      await page.getByRole("button", { name: /hint/i }).click();
      await page.locator(".hint").nth(hints).waitFor();
    }
    await button(page, "Show the solution").click();
    await page.getByText("Worked solution").waitFor();
    await page.reload();
    await page.waitForURL(/seed=/);
    assert.notEqual(await page.locator(".exercise-question").textContent(), question);
    const ticks = await page.evaluate(() => Object.keys(localStorage).join());
    assert.doesNotMatch(ticks, /task|exercise/);
  },
);

browserTest(
  "every page is accessible, fits a phone, and ships little script and no grader",
  async (newPage) => {
    await using server = await startServer();
    await using phone = await newPage({ ...PHONE, colorScheme: "dark" });
    await using desktop = await newPage();
    const scripts = new Set();
    desktop.on("request", (request) => request.url().endsWith(".js") && scripts.add(request.url()));

    for (const path of ["", ...OUTLINE.map(({ id }) => `/${id}`)]) {
      await visit(phone, `${server.url}/learn${path}`);
      await assertFitsWidth(phone);
      await assertAccessible(phone);
    }
    for (const path of ["", "/features"]) {
      await visit(desktop, `${server.url}/learn${path}`);
      await assertAccessible(desktop);
    }

    // Every lesson loads the same scripts.
    const sources = await Promise.all([...scripts].map(async (url) => (await fetch(url)).text()));
    const size = sources.reduce((total, source) => total + gzipSync(source).length, 0);
    console.log(`A lesson ships ${size} bytes of gzipped JavaScript.`);
    assert.ok(sources.length >= 3 && size < BUDGET);
    assert.doesNotMatch(sources.join(""), /takeaway|inverted-ratio|KaTeX parse error/);
  },
);
