import assert from "node:assert/strict";
import { followHeadings, readingSettings } from "../../components/new-run/corrections.ts";
import { browserTest, hydrated, visit } from "../support/browser.ts";
import { api, finishedRun, QUICK_RUN, upload } from "../support/runs.ts";
import { startServer } from "../support/server.ts";
import { button, chooseFile, heading, link } from "./support.ts";

function quiz(headings) {
  const row = (at) => [`s${at}`, ...headings.map((name) => +((at * name.charCodeAt(0)) % 7 < 3))];
  return [["student", ...headings], ...Array.from({ length: 10 }, (_, at) => row(at))].join("\n");
}

const runsOf = async (server) => (await api(server, "GET", "/runs")).runs;

Deno.test("corrections follow their headings, and say what they leave behind", () => {
  const before = ["id", "A", "B", "Note", "Note"];
  const stored = followHeadings(
    { studentColumn: 1, items: [2, 3], ignore: [4] },
    undefined,
    before,
  );
  assert.deepEqual(stored.reading, { studentColumn: "id", items: ["A", "B"], ignore: [4] });
  const { reading, notes } = followHeadings(stored.reading, before, ["C", "B", "id", "D"]);
  assert.deepEqual(reading, { studentColumn: "id", items: ["B"], ignore: undefined });
  assert.match(notes.join("\n"), /"A" and "Note" were undone.*\nNew.*"C" and "D"/);
  assert.deepEqual(readingSettings({ items: ["A", "B"], ignore: ["A"] }).items, ["B"]);
});

browserTest("the form keeps up with a mended file, a Q-matrix and Back", async (newPage) => {
  await using server = await startServer();
  const page = await newPage({ expectedErrors: /status of 400/ });
  await visit(page, server.link.replace("/?", "/runs/new?"));
  await button(page, "Start the run").click();
  await page.getByRole("alert").getByText("Choose a file").waitFor();
  await chooseFile(page, "File of answers", "quiz.csv", quiz(["A", "B", "D"]));
  await page.getByText("Found 30 answers.").waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);

  await page.getByText("Correct how the file is read").click();
  const tick = (group, name) =>
    page.getByRole("group", { name: group }).getByLabel(name, { exact: true });
  await tick("Columns that hold answers", "B").uncheck();
  await page.getByText("Found 20 answers.").waitFor();
  const mended = quiz(["E", "G", "A", "B", "D"]);
  await chooseFile(page, "File of answers", "quiz.csv", mended);
  await page.getByText("Found 40 answers.").waitFor();
  await tick("Columns to pass over", "G").check();
  await page.getByText("Found 30 answers.").waitFor();

  await page.getByLabel("From a Q-matrix").check();
  await chooseFile(page, "Q-matrix file", "quiz.csv", mended);
  await page.getByRole("alert").getByText(/Q-matrix/).waitFor();
  await chooseFile(page, "Q-matrix file", "q.csv", "item,skill\nA,Sums\nD,Sums\n");
  await page.getByText('the fallback skill "Other" stands in').waitFor();
  await chooseFile(page, "Q-matrix file", "q.csv", "item,skill\nX,Sums\nY,Sums\nZ,Signs\n");
  await page.getByRole("alert").getByText("do not match the answers").waitFor();
  await chooseFile(page, "Q-matrix file", "q.csv", "item,skill\nA,Sums\nD,Sums\nE,Signs\n");
  await page.getByRole("row", { name: 'Sums 2 "A" and "D"' }).waitFor();
  await button(page, "Start the run").dblclick();
  await heading(page, "Sums").waitFor();
  const [run, ...others] = await runsOf(server);
  assert.deepEqual([run.request.data.reading, others], [{ ignore: ["G", "B"] }, []]);

  await page.goBack();
  await page.getByRole("row", { name: 'Sums 2 "A" and "D"' }).waitFor();
  await button(page, "Start the run").click();
  await heading(page, "Sums").waitFor();
  assert.deepEqual((await runsOf(server))[0].request, run.request);

  await button(page, "Rename").click();
  await page.getByLabel("Run", { exact: true }).fill("Abandoned");
  await page.keyboard.press("Escape");
  await button(page, "Rename").click();
  assert.equal(await page.getByLabel("Run", { exact: true }).inputValue(), "quiz.csv (2)");
  await page.keyboard.press("Escape");

  await visit(page, `${server.url}/runs`);
  for (const box of await page.getByRole("checkbox").all()) await box.check();
  await button(page, "Compare").click();
  await heading(page, "Compare runs").waitFor();
  await page.goBack();
  await page.locator("button:enabled", { hasText: "Compare" }).waitFor();
  assert.equal(await page.getByRole("checkbox", { checked: true }).count(), 2);
});

browserTest("running again leaves behind a file's name and a deleted anchor", async (newPage) => {
  await using server = await startServer();
  const data = { upload: await upload(server, "old.csv", quiz(["A", "B", "D"])) };
  const anchor = await finishedRun(server, { ...QUICK_RUN, skills: 1, data });
  const { id } = await finishedRun(server, { ...QUICK_RUN, skills: 1, data, anchor: anchor.id });
  await api(server, "DELETE", `/runs/${anchor.id}`);
  const page = await newPage();
  await visit(page, server.link.replace("/?", `/runs/new?from=${id}&`));
  await page.getByText("has been deleted").waitFor();
  await chooseFile(page, "File of answers", "new.csv", quiz(["A", "B", "D", "E"]));
  await page.getByText("Found 40 answers.").waitFor();
  await button(page, "Start the run").click();
  await heading(page, "new.csv").waitFor();
});

browserTest("what needs signing in goes on afterwards", async (newPage) => {
  await using server = await startServer();
  const page = await newPage({ expectedErrors: /status of 401/ });
  await visit(page, server.url);
  await button(page, "Run the example").click();
  await heading(page, "Sign in").waitFor();
  await page.goto(server.link);
  await heading(page, "Fraction subtraction").waitFor();
  await visit(page, server.url);
  await button(page, "Run the example").dblclick();
  await heading(page, "Fraction subtraction").waitFor();
  assert.equal((await runsOf(server)).length, 1);

  await button(page, "Sign out").click();
  await link(page, "Join a class").first().waitFor();
  await page.goto(`${server.url}/api/whole-backup`);
  await hydrated(page);
  await page.getByLabel("Link or token").fill(server.token);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.keyboard.press("Enter"),
  ]);
  assert.match(download.suggestedFilename(), /^skillspace-.*\.backup$/);
  await heading(page, "You are signed in").waitFor();
});
