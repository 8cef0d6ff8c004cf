import assert from "node:assert/strict";
import { decodeModel } from "../../lib/mod.ts";
import { ROOT } from "../support/cli.ts";
import * as program from "./program.ts";
import {
  assertAsReleased,
  assertHolds,
  byColumn,
  bySubject,
  fixture,
  shapeOf,
  TABLES,
} from "./released.ts";

const readFiles = () => program.readFiles(...["answers.csv", "q.csv", "texts.csv"].map(fixture));

for (const name of ["marginal", "expert", "joint"]) {
  Deno.test(`the release's ${name} model opens whole, and says what it said`, () => {
    const bytes = fixture(`${name}.skillspace`);
    const tables = TABLES.map((table) => [table, byColumn(program.tableOf(bytes, table))]);
    assertAsReleased(name, {
      ...program.useModel(bytes),
      findings: bySubject(program.findingsOf(bytes)),
      tables: Object.fromEntries(tables),
    });
  });
}

Deno.test("the release's classifiers open whole, and decide as they did", () => {
  assertAsReleased("classifiers", {
    multinomial: program.useClassifier(fixture("multinomial.classifier")),
    bernoulli: program.useClassifier(fixture("bernoulli.classifier")),
  });
});

Deno.test("files read as they did", async () => assertAsReleased("reading", await readFiles()));

Deno.test("new fits and experiments have every field that they had", async () => {
  const { read, q, corpus } = await readFiles();
  const anchor = decodeModel(fixture("marginal.skillspace"));
  const fits = await program.fitAnew(read.responses, q, anchor, corpus);
  assert.equal(fits.refusal, true);
  const experiments = await program.runExperiments();
  assertAsReleased("new-results", {
    fits: shapeOf(fits),
    experiments: shapeOf(experiments),
    simulation: experiments.simulation,
  });
});

Deno.test("the release's program passes today's type checker", () => {
  const args = ["check", "tests/release/program.ts"];
  const { success, stderr } = new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).outputSync();
  assert.ok(success, new TextDecoder().decode(stderr));
});

Deno.test("the comparison allows additions, and nothing else", () => {
  const table = (columns, ...rows) => byColumn({ columns, rows });
  const released = table(["item", "chance"], ["a", 0.5]);
  const compare = (...today) => assertHolds(table(...today), released, "table");
  compare(["item", "chance", "new"], ["a", 0.5, 1]);
  assert.throws(() => compare(["item", "new", "chance"], ["a", 1, 0.5]), /columns.1 is "new"/);
  assert.throws(() => compare(["item", "chance"], ["a", 0.5001]), /rows.0.chance is 0.5001/);
  assert.throws(() => compare(["item", "chance"], ["a", NaN]), /rows.0.chance/);
  assert.throws(() => compare(["item", "chance"]), /length/);
});
