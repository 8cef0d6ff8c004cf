import assert from "node:assert/strict";
import { analyse } from "../../lib/analysis/analyse.ts";
import {
  etsClass,
  mantelHaenszel,
  standardisedMeanDifference,
} from "../../lib/analysis/groups/mantel-haenszel.ts";
import { selectResponses } from "../../lib/attempts/views/records.ts";
import { renderReport } from "../../lib/charts/report/report.tsx";
import { diagnose, fit, modelTable } from "../../lib/mod.ts";
import { mean } from "../../lib/statistics/moments.ts";
import { Random } from "../../lib/statistics/random.ts";
import { assertClose } from "../support/numbers.ts";
import { drawItems, sitExam, unevenExam } from "./exams.ts";
import { records } from "./support.ts";

const ONE = { skills: 1, threads: 1 };
const SHIFTED = ["q1", "q2", "q3", "q4"];
const flagged = (model) =>
  diagnose(model).findings.flatMap(({ kind, items }) => kind === "dif" ? items : []).sort();

Deno.test("Mantel–Haenszel agrees with R's mantelhaen.test", () => {
  // For each stratum, the wrong and right answers of the reference group and then the focal one.
  const strata = [[25, 30, 40, 20], [15, 50, 22, 35], [30, 12, 41, 3], [5, 80, 9, 70]];
  const { delta, error, p } = mantelHaenszel(
    strata.map((
      cells,
    ) => [Float64Array.from(cells.slice(0, 2)), Float64Array.from(cells.slice(2))]),
  );
  assertClose([delta, error, 1e4 * p], [-2.151928, 0.5484759, 1.135971], 1e-5);
});

Deno.test("ETS's classes need both size and certainty", () => {
  const cases = [[0.9, 0.1, 0], [-2, 1.2, 0.1], [1.2, 0.1, 0], [-1.6, 0.5, 0], [-1.6, 0.2, 0]];
  assert.equal(cases.map(([delta, error, p]) => etsClass({ delta, error, p })).join(""), "AABBC");
});

Deno.test("with partial credit, the class goes by the standardised mean difference", () => {
  // By stratum, the marks of the reference group and of the focal one. The last has no reference.
  const strata = [[[0, 2], [0, 0, 1]], [[2, 3, 4], [2]], [[], [4]]];
  const answers = strata.flatMap((sides, stratum) =>
    sides.flatMap((marks, side) => marks.map((mark) => ({ stratum, side, mark, weight: 1 })))
  );
  const gap = (3 * (1 / 3 - 1) + (2 - 3)) / 4;
  assertClose(standardisedMeanDifference(answers), gap / Math.sqrt(5.4 - 1.8 ** 2), 1e-12);
  const cases = [[0.17, 0], [-0.4, 0.06], [-0.18, 0], [0.25, 0], [-0.26, 0]];
  const classes = cases.map(([smd, p]) => etsClass({ delta: 3, error: 0.1, p, smd }));
  assert.equal(classes.join(""), "AABBC");
});

Deno.test("shifted items are found, and the gap is measured without them", async () => {
  const model = await fit(unevenExam(1).responses, ONE);
  assert.deepEqual(flagged(model), SHIFTED);
  const shifted = records(model, "dif").slice(0, 4);
  assert.ok(shifted.every(({ delta, delta_unpurified }) => delta < delta_unpurified));
  assertClose(mean(shifted.map(({ delta }) => delta / 2.35)), -1, 0.2);
  const [, , { difference, difference_on_all_items }, level] = records(model, "groups");
  assertClose([difference, level.difference], [-0.8, -0.8], 0.1);
  assert.ok(difference_on_all_items < difference - 0.05);
  const page = renderReport(analyse(model, { mostStudents: 5 }));
  assert.match(page, /works differently/);
  assert.doesNotMatch(page, /bias/i);
});

Deno.test("they are found with partial credit, and with a third of the answers missing", async () => {
  const random = new Random(1);
  const { responses } = unevenExam(2, [1, 2, 3]);
  const kept = responses.correct.map(() => Number(random.uniform() > 1 / 3));
  const model = await fit(selectResponses(responses, (at) => kept[at]), ONE);
  assert.deepEqual(flagged(model), SHIFTED);
});

Deno.test("a group that is too small gets no class, and a warning", async () => {
  const groups = [{ students: 200 }, { students: 12 }, { students: 60 }];
  const model = await fit(sitExam(drawItems(12), { groups }).responses, ONE);
  const [tiny, small] = modelTable(model, "dif").warnings;
  assert.match(tiny, /"g2" is too small/);
  assert.match(small, /"g3" is small/);
  assert.ok(diagnose(model).warnings.includes(tiny));
  for (const row of records(model, "dif")) assert.equal(row.class === null, row.group === "g2");
  const widths = records(model, "groups").filter(({ skill }) => skill === "overall").map((
    { low, high },
  ) => high - low);
  assert.ok(widths[1] > widths[2] && widths[2] > widths[0]);
});

Deno.test("groups that share no items are not compared", async () => {
  const groups = [{ students: 100, mean: 1 }, { students: 100, mean: -1 }];
  const { responses } = sitExam(drawItems(20), { groups });
  const isOwn = (at) => responses.item[at] % 2 === responses.group[responses.student[at]];
  const model = await fit(selectResponses(responses, isOwn), ONE);
  assert.equal(diagnose(model).findings[0].kind, "unlinked-groups");
  assert.match(modelTable(model, "overall").warnings[0], /share no items/);
  assert.ok(records(model, "groups").every(({ difference }) => difference === null));
});

Deno.test("the gap on the whole test does not depend on the number of skills", async () => {
  const groups = [{ students: 300 }, { students: 300, mean: 1 }];
  const { responses } = sitExam(drawItems(12), { groups });
  const gaps = [];
  for (const skills of [1, 3]) {
    const rows = records(await fit(responses, { skills, threads: 1 }), "groups");
    gaps.push(rows.find(({ difference }) => difference !== null).difference);
  }
  assertClose(gaps[1], gaps[0], 0.08);
});
