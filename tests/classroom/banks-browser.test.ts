import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { BANK_LIMITS } from "../../lib/banks/question.ts";
import { PNG, sample } from "../banks/support.ts";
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
import { arrive, button, chooseFile, heading, link } from "../web/support.ts";
import { createBank, createClass, joinClass } from "./school.ts";

/** By a question's first words: its right answer, and a wrong one. */
const ANSWERS = {
  "Which planet": ["Jupiter", "Saturn"],
  "Venus is": ["True", "False"],
  "With": ["19,6", "9.81"],
  "The unit": ["Newton", "joule"],
};

async function give(page, answer, verdict) {
  const typed = page.getByRole("textbox");
  await (await typed.count() > 0 ? typed.fill(answer) : page.getByLabel(answer).check());
  await button(page, "Check").click();
  await page.getByText(verdict).waitFor();
}

/** Takes the suggested questions, with the right (+) and wrong (-) answers of `script`. */
async function practise(page, script) {
  await link(page, "Start").click();
  await arrive(page, "Practice");
  for (const _ of Object.keys(ANSWERS)) {
    const text = await page.locator(".exercise-question p").innerText();
    const [right, wrong] = Object.entries(ANSWERS).find(([start]) => text.startsWith(start))[1];
    for (const step of script) {
      await give(page, ...step === "+" ? [right, "Correct."] : [wrong, "Not yet."]);
    }
    await assertFitsWidth(page);
    await button(page, script.endsWith("+") ? "Next question" : "Skip").click();
    await page.locator(".exercise-outcome .notice").waitFor({ state: "detached" });
  }
}

browserTest(
  "a GIFT bank is imported, practised on phones, edited, and shown on the dashboard",
  async (newPage) => {
    await using server = await startServer();
    const teacher = await newPage();
    await visit(teacher, `${server.url}/banks?token=${server.token}`);
    await chooseFile(
      teacher,
      "Moodle XML, a QTI zip from Canvas, GIFT or a spreadsheet",
      "Science.gift",
      sample("science.gift"),
    );
    await teacher.getByText("Line 14: Matching questions are not supported.").waitFor();
    await assertAccessible(teacher);
    await button(teacher, "Save 4 questions").dblclick();
    await arrive(teacher, "Science");
    await teacher.getByText("Mind that <b>tags</b> are only text.").waitFor();
    const bankPage = teacher.url();
    await link(teacher, "Start a class on it").click();
    await arrive(teacher, "Classes");
    assert.equal(await teacher.locator(".bank-choice input").count(), 2);
    await teacher.getByLabel("Name of the class").fill("Year 9");
    await button(teacher, "Create").dblclick();
    await arrive(teacher, "Year 9");
    const [classPage, code] = [teacher.url(), await teacher.locator(".big-code").textContent()];

    const phones = [];
    for (const [name, script] of [["Ada", "+"], ["Bo", "-+"], ["Cy".repeat(20), "-"]]) {
      const page = phones[phones.length] = await newPage(PHONE);
      await visit(page, `${server.url}/join?code=${code}`);
      await page.getByLabel("Your name").fill(name);
      await button(page, "Join").click();
      await arrive(page, `Hello, ${name}`);
      await practise(page, script);
    }

    await visit(teacher, bankPage);
    await link(teacher, "Edit").first().click();
    await arrive(teacher, "Edit a question");
    await teacher.getByLabel("Question", { exact: true }).fill(
      "Which planet has the widest rings?",
    );
    await teacher.getByLabel("Answer 2 is right").check();
    await button(teacher, "Preview").click();
    await teacher.locator(".question .right", { hasText: "Saturn" }).waitFor();
    await button(teacher, "Save").click();
    await teacher.getByText("Version 2", { exact: true }).waitFor();

    const cy = phones[2];
    await link(cy, "Your progress").click();
    await link(cy, "Largest planet").click();
    await arrive(cy, "Practice");
    await cy.getByText("widest rings").waitFor();
    await give(cy, "Saturn", "Correct.");

    await visit(teacher, classPage);
    const rows = await teacher.locator(".state-grid tbody tr:has(a)").evaluateAll((rows) =>
      rows.map((row) => [...row.querySelectorAll(".state")].map((mark) => mark.ariaLabel).join())
    );
    assert.deepEqual(rows, [
      "Solved,Solved,Solved,Solved",
      "Struggled,Struggled,Struggled,Struggled",
      "Solved,Not solved,Not solved,Not solved",
    ]);
    await teacher.locator(".state-grid a").last().click();
    await teacher.getByText("Which planet is the largest? (version 1)").waitFor();
    await visit(teacher, `${server.url}/classes`);
    assert.equal(await teacher.locator(".class-list li").count(), 1);
  },
);

browserTest("an import can drop its passages, and the editor shrinks a photo", async (newPage) => {
  await using server = await startServer();
  const page = await newPage();
  async function imported(keepsPassages) {
    await visit(page, `${server.url}/banks?token=${server.token}`);
    const label = "Moodle XML, a QTI zip from Canvas, GIFT or a spreadsheet";
    await chooseFile(page, label, "Rivers.gift", "Due by Sunday.\n\nLongest? {=Nile ~Po}");
    await page.getByLabel("Keep the passages").setChecked(keepsPassages);
    await button(page, "Save 1 question").click();
    await page.waitForURL(/banks\/\w+$/);
    return new URL(page.url()).pathname;
  }
  const stored = async (bank) => (await api(server, "GET", bank)).questions[0].question;
  assert.equal((await stored(await imported(true))).passage, "Due by Sunday.");
  const bank = await imported(false);
  assert.ok(!(await stored(bank)).passage);

  // Noise does not compress, so this is over the limit in bytes.
  const photo = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2000, height: 400 });
    const pixels = new ImageData(2000, 400);
    pixels.data.forEach((_, at) => pixels.data[at] = at % 4 === 3 ? 255 : 256 * Math.random());
    canvas.getContext("2d").putImageData(pixels, 0, 0);
    return canvas.toDataURL().split(",")[1];
  });
  assert.ok(Buffer.byteLength(photo, "base64") > BANK_LIMITS.pictureBytes);
  await link(page, "Edit").click();
  await heading(page, "Edit a question").waitFor();
  await hydrated(page);
  await page.getByText("Add a picture").click();
  await chooseFile(page, "A PNG, JPEG, GIF or WebP", "photo.png", Buffer.from(photo, "base64"));
  await page.getByLabel("What it shows").fill("A delta");
  await button(page, "Add it to the question").click();
  const text = await page.getByLabel("Question", { exact: true }).elementHandle();
  await page.waitForFunction((field) => field.value.includes("A delta"), text);
  await button(page, "Save").click();
  await page.getByText("Version 2", { exact: true }).waitFor();
  const size = await page.getByAltText("A delta").evaluate((image) =>
    image.decode().then(() => [image.naturalWidth, image.naturalHeight])
  );
  assert.deepEqual(size, [1600, 320]);
  assert.match((await stored(bank)).text, /\.jpg\)/);
});

browserTest("formulas name their options, and a double click gives nothing up", async (newPage) => {
  await using server = await startServer();
  const bank = await createBank(server, "// Hint: Halve it.\nHalf? {=$\\frac{1}{2}$ ~$2$}");
  const { code } = await createClass(server, "Year 7", [bank.id]);
  const page = await newPage(PHONE);
  await visit(page, `${server.url}/join?code=${code}`);
  await page.getByLabel("Your name").fill("Ada");
  await button(page, "Join").dblclick();
  await link(page, "Start").click();
  await arrive(page, "Practice");
  await assertAccessible(page);
  await button(page, "Hint").click();
  await button(page, "Show the solution").dispatchEvent("click", { detail: 2 });
  await give(page, "1/2", "Correct.");
  await page.getByRole("status").getByText("Struggled").waitFor();
});

browserTest(
  "on phones, a wrong key is noticed and mended, and every figure follows",
  async (newPage) => {
    await using server = await startServer();
    const bank = await createBank(
      server,
      "Read this first.\n\nLongest river? {=Amazon ~Nile ~Po ~Don}\n\nEven? {~%50%2 ~%50%4 ~5}",
    );
    const group = await createClass(server, "Year 7", [bank.id]);
    for (const name of "ABCDEF") {
      const learner = await joinClass(server, group, name);
      const variant = await learner.open("q1");
      for (const answer of name === "A" ? ["Nile", "Po", "Don"] : ["Nile"]) {
        await learner.answer(
          variant,
          { answer },
        );
      }
    }
    const [ada, teacher] = [await newPage(PHONE), await newPage(PHONE)];
    await ada.clock.install();
    await visit(ada, `${server.url}/join?code=${group.code}`);
    await ada.getByLabel("Your name").fill("Ada");
    await button(ada, "Join").click();
    await link(ada, "Longest river?").click();
    await arrive(ada, "Practice");
    await ada.getByText("Read this first.").waitFor();
    await give(ada, "Nile", "Not yet.");

    await visit(teacher, `${server.url}/classes/${group.id}?token=${server.token}`);
    await teacher.getByText("7 of 7 answered “Nile”").waitFor();
    await teacher.getByText("3 misses in a row").waitFor();
    await teacher.locator(".faults a").click();
    await arrive(teacher, "Edit a question");
    await teacher.getByLabel("Answer 2 is right").check();
    await assertFitsWidth(teacher);
    await button(teacher, "Save").click();
    await teacher.getByText("7 answers changed: 7 now right, and 0 now wrong.").waitFor();

    await link(teacher, "Edit").last().click();
    await arrive(teacher, "Edit a question");
    await teacher.getByText("Add a picture").click();
    await chooseFile(teacher, "A PNG, JPEG, GIF or WebP", "dot.png", Buffer.from(PNG, "base64"));
    await teacher.getByLabel("What it shows").fill("A dot");
    await button(teacher, "Add it to the question").click();
    await button(teacher, "Preview").click();
    await teacher.getByAltText("A dot").evaluate((image) => image.decode());
    await assertAccessible(teacher);
    await button(teacher, "Save").click();
    await teacher.getByText("No past answer changed").waitFor();

    await visit(teacher, `${server.url}/classes/${group.id}`);
    for (const text of ["100%", "Nobody is stuck.", "None looks faulty", "None that the graders"]) {
      await teacher.getByText(text).first().waitFor();
    }
    await teacher.getByLabel("Solved: 7", { exact: true }).waitFor();
    await assertFitsWidth(teacher);

    // Her screen follows by itself.
    await ada.clock.runFor(10_000);
    await ada.getByText("Correct.").waitFor();
    await button(ada, "Next question").click();
    await ada.getByAltText("A dot").evaluate((image) => image.decode());
    for (const option of ["2", "4"]) await ada.getByLabel(option, { exact: true }).check();
    await assertAccessible(ada);

    // A Check that hangs says so, is given up, and can be sent again.
    await ada.route("**/api/me/variants/*", () => {}, { times: 1 });
    await button(ada, "Check").click();
    await ada.clock.runFor(2000);
    await ada.getByText("Waiting for the server").waitFor();
    await ada.clock.runFor(8000);
    await ada.getByText("The server has not answered.").waitFor({ timeout: 5000 });
    await button(ada, "Check").click();
    await ada.getByText("Correct.").waitFor();
  },
);
