import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import {
  assertAccessible,
  assertFitsWidth,
  browserTest,
  PHONE,
  visit,
} from "../support/browser.ts";
import { inScratchFolder, ROOT, skillspace } from "../support/cli.ts";
import { startServer } from "../support/server.ts";

const MESSAGES = join(ROOT, "tests/fixtures/bayes/messages.csv");
const CELLS = ["tp", "fp", "fn", "tn"];
const countsOf = (result) => CELLS.map((cell) => result[cell]);
const field = (page, label) => page.getByLabel(label, { exact: true });
const press = (page, name) => page.getByRole("button", { name }).click();

async function shownCounts(page, plot) {
  await page.locator(".lab-score[aria-busy=false]").waitFor({ state: "attached" });
  const cell = (name) => page.locator(`[data-plot=${plot}] [data-cell=${name}]`).textContent();
  return (await Promise.all(CELLS.map(cell))).map(Number);
}

async function commandLine(args, folder = ROOT) {
  const { stdout, stderr } = await skillspace([...args, "--json"], { folder });
  assert.equal(stderr, "");
  return JSON.parse(stdout).categories[0];
}

async function shownCommand(page) {
  const words = (await page.locator(".lab-command").textContent()).split(" ");
  return words.slice(1).map((word) => word.replaceAll("'", ""));
}

async function middleOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

browserTest("a topic tuned in the lab has the command line's counts", async (newPage) => {
  await using server = await startServer();
  const page = await newPage();
  await visit(page, `${server.url}/lab`);
  await field(page, "Class").selectOption("grain");
  await field(page, "Smoothing α").fill("0.05");
  await field(page, "Smoothing β").fill("300");
  await field(page, "Features").fill("50");
  await field(page, "Folds").selectOption("4");
  const unmoved = await shownCounts(page, "validation");
  await field(page, "Rule").selectOption("line");

  const grip = await middleOf(field(page, "Right end of the line, on the validation plot"));
  await page.mouse.move(grip.x, grip.y);
  await page.mouse.down();
  await page.mouse.move(grip.x, grip.y + 25, { steps: 3 });
  await page.mouse.up();
  const slope = await field(page, "Slope m").inputValue();
  await field(page, "Left end of the line, on the training plot").press("Shift+ArrowDown");
  assert.notEqual(await field(page, "Slope m").inputValue(), slope);
  const byHand = await shownCounts(page, "validation");
  assert.ok(byHand[1] < unmoved[1], "a lower line raises fewer false alarms");

  assert.equal(await page.locator("[data-plot=test]").count(), 0);
  await press(page, "Reveal the test split");
  const repeated = await commandLine(await shownCommand(page));
  assert.deepEqual(byHand, countsOf(repeated.validation));
  assert.deepEqual(await shownCounts(page, "test"), countsOf(repeated));

  await page.waitForURL(/category=grain.*slope=/);
  await page.getByRole("group", { name: "Worst misses" }).getByRole("button").first().click();
  assert.match(
    await page.locator(".lab-explanation").textContent(),
    /Wrong.*grain.*above the line/,
  );
  await assertAccessible(page);

  await page.reload();
  assert.deepEqual(await shownCounts(page, "validation"), byHand);
  await press(page, "Ask the tuner");
  await press(page, "Use this: The tuner, free");
  await press(page, "Reveal the test split");
  const tuned = await commandLine(["bayes", "--category", "grain", "--tune", "--folds", "4"]);
  assert.deepEqual(await shownCounts(page, "validation"), countsOf(tuned.validation));
  assert.deepEqual(await shownCounts(page, "test"), countsOf(tuned));

  await field(page, "Smoothing α").fill("0");
  await page.getByText("It must be above 0").waitFor();
  await field(page, "Smoothing α").fill("7");
  await page.locator("[data-plot=test]").waitFor({ state: "detached" });
});

browserTest(
  "on a phone, one's own texts stay in the browser and give a classifier",
  async (newPage) => {
    await using server = await startServer();
    const page = await newPage({ ...PHONE, colorScheme: "dark" });
    await visit(page, `${server.url}/lab`);
    const onReuters = await shownCounts(page, "validation");
    const requests = new Set();
    page.context().on("request", (request) => requests.add(`${request.method()} ${request.url()}`));

    const broken = {
      name: "bad.csv",
      mimeType: "text/csv",
      buffer: Buffer.from("text,label\na,b,c\n"),
    };
    await field(page, "Choose a file").setInputFiles(broken);
    assert.match(await page.getByRole("alert").textContent(), /bad.csv, line 2/);
    assert.deepEqual(await shownCounts(page, "validation"), onReuters);

    const rare = `${Deno.readTextFileSync(MESSAGES)}${"x,dear sir,formal\n".repeat(3)}`;
    await field(page, "Choose a file").setInputFiles({ ...broken, buffer: Buffer.from(rare) });
    await page.getByText("The test figures rest on only 5 texts").waitFor();
    for (const [name, folds] of [["formal", "2"], ["spam", "5"]]) {
      await field(page, "Class").selectOption(name);
      assert.equal(await field(page, "Folds").inputValue(), folds);
    }

    await field(page, "Choose a file").setInputFiles(MESSAGES);
    await page.getByText("only 4 texts").waitFor();
    await field(page, "Class").selectOption("spam");
    await field(page, "Folds").selectOption("10");
    assert.match(await page.getByRole("alert").textContent(), /10 folds are more than/);
    await field(page, "Folds").selectOption("4");
    await shownCounts(page, "validation");

    const touch = await page.context().newCDPSession(page);
    const grip = await middleOf(field(page, "The line, on the validation plot"));
    for (
      const [type, y] of [["touchStart", 0], ["touchMove", -20], ["touchMove", -40], ["touchEnd"]]
    ) {
      const touchPoints = y === undefined ? [] : [{ x: grip.x, y: grip.y + y }];
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    assert.ok(Number(await field(page, "log m").inputValue()) > 0);

    await inScratchFolder(async (folder) => {
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        press(page, "Download"),
      ]);
      await download.saveAs(join(folder, "lab.json"));
      await Deno.copyFile(MESSAGES, join(folder, "messages.csv"));
      const repeated = await commandLine(
        [...await shownCommand(page), "--out", "cli.json"],
        folder,
      );
      assert.deepEqual(await shownCounts(page, "validation"), countsOf(repeated.validation));
      const read = (name) => Deno.readTextFile(join(folder, name));
      assert.equal(await read("lab.json"), await read("cli.json"));
    });
    for (const request of requests) assert.match(request, /^GET (blob:|[^?]+\.(js|svg|woff2)$)/);
    assert.equal(page.url(), `${server.url}/lab`);
    await assertFitsWidth(page);
    await assertAccessible(page);
  },
);

browserTest(
  "the lab's address stays true, says what it could not use, and is shared",
  async (newPage) => {
    await using server = await startServer();
    const page = await newPage({ permissions: ["clipboard-read", "clipboard-write"] });
    await visit(page, `${server.url}/lab?category=cheese&alpha=-1&features=1`);
    await page.getByText('no class "cheese", so it opened "earn"').waitFor();
    await page.getByText('could not be used: "alpha=-1"').waitFor();
    await page.getByRole("group", { name: "Worst misses" }).getByRole("button").first().click();
    await page.getByText("knows none of its words").waitFor();

    await page.getByRole("link", { name: "Use your own" }).click();
    await field(page, "Class").selectOption("corn");
    await page.waitForURL(/corn/);
    await page.goBack();
    await page.waitForURL(/corn[^#]*$/);
    await press(page, "Share a link");
    await page.getByText("The link is copied.").waitFor();
    assert.equal(await page.evaluate("navigator.clipboard.readText()"), page.url());

    await page.getByRole("button", { name: "Reveal the test split" }).dblclick();
    await shownCounts(page, "test");
    assert.equal(await page.getByText("looks at the test split").count(), 0);
    await assertAccessible(page);
  },
);

browserTest(
  "one's own columns can be named, and a lesson opens beside the texts",
  async (newPage) => {
    await using server = await startServer();
    const page = await newPage();
    await visit(page, `${server.url}/lab`);
    await shownCounts(page, "validation");
    const rows = Array.from(
      { length: 20 },
      (_, at) => `note ${at % 2} of ${at},m${at % 2},r${at % 3}`,
    );
    const buffer = Buffer.from(["said,mood,room", ...rows, "alone,odd,r0"].join("\n"));
    await field(page, "Choose a file").setInputFiles({
      name: "own.csv",
      mimeType: "text/csv",
      buffer,
    });
    assert.match(await page.getByRole("alert").textContent(), /with the setting “Label column”/);
    await field(page, "Text column").fill("said");
    await field(page, "Label column").fill("mood");
    await press(page, "Read the file again");
    await page.getByText("own.csv --text-column said --label-column mood --category m0").waitFor();
    await page.getByText("It knows one class").waitFor();

    const [lesson] = await Promise.all([
      page.context().waitForEvent("page"),
      page.getByRole("link", { name: "See the lesson" }).click(),
    ]);
    await lesson.waitForURL(/learn\/shift/);
    await field(page, "Class").selectOption("odd");
    assert.match(await page.getByRole("alert").textContent(), /"odd", and there is only one/);
    await assertAccessible(page);
  },
);
