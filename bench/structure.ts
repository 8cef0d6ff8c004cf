// Correlations, passages and a time limit, against truths from a compensatory 2PL.
//
//   deno run -A bench/structure.ts [SEEDS]
import { correlationIntervals } from "../lib/analysis/intervals/correlations.ts";
import { skillStatistics } from "../lib/analysis/diagnostics/skills.ts";
import { diagnose, fit, type FitOptions, pairsFrom, predict, type Responses } from "../lib/mod.ts";
import type { TestModel } from "../lib/models/model.ts";
import { familyOf } from "../lib/models/test/families.ts";
import { pearson } from "../lib/statistics/comparisons.ts";
import { mean, sum } from "../lib/statistics/moments.ts";
import { correlatedTest, passageTest, timed, twoParameterTest } from "./simulated.ts";

const seeds = Array.from({ length: Number(Deno.args[0] ?? 10) }, (_, at) => at + 1);
const fitted = (responses: Responses, options: FitOptions): Promise<TestModel> =>
  fit(responses, { threads: 1, ...options }) as Promise<TestModel>;

const CORRELATIONS = {
  "Two clusters": [[1, .85, .2, .2], [.85, 1, .2, .2], [.2, .2, 1, .85], [.2, .2, .85, 1]],
  "Opposed": [[1, -.5], [-.5, 1]],
};
for (const [name, truth] of Object.entries(CORRELATIONS)) {
  const [errors, covered, blamed, bundled]: number[][] = [[], [], [], []];
  for (const seed of seeds) {
    const { responses, q } = correlatedTest(seed, truth);
    const model = await fitted(responses, { q });
    correlationIntervals(model).forEach((row, a) =>
      row.slice(0, a).forEach(({ estimate, low, high }, b) => {
        errors.push(Math.abs(estimate - truth[a][b]));
        covered.push(Number(low <= truth[a][b] && truth[a][b] <= high));
      })
    );
    blamed.push(Number(diagnose(model).findings.some(({ kind }) => kind.endsWith("q-entry"))));
    bundled.push(Number(!!model.neighbours || !!model.timeLimit));
  }
  console.log(
    `${name}: mean error ${mean(errors).toFixed(3)}, largest ${Math.max(...errors).toFixed(3)}, ` +
      `intervals hold ${mean(covered).toFixed(2)}; of ${seeds.length} tests, ${sum(blamed)} have ` +
      `a false Q finding and ${sum(bundled)} a false bundle or time limit`,
  );
}

const [gaps, coverages]: number[][] = [[], []];
for (const seed of seeds) {
  const { responses, levels } = passageTest(seed);
  const model = await fitted(responses, { skills: 1 });
  const { estimate, low, high } = model.students;
  const { mean: centre, spread } = familyOf(model).population(model, 0);
  gaps.push(skillStatistics(model)[0].reliability! - pearson(estimate, levels) ** 2);
  const truths = levels.map((z) => centre + z * spread);
  coverages.push(mean(truths.map((level, who) => Number(low[who] <= level && level <= high[who]))));
}
console.log(
  `Passages: reliability is ${mean(gaps).toFixed(3)} too high, and intervals hold ` +
    `${mean(coverages).toFixed(3)} (${Math.min(...coverages)} to ${Math.max(...coverages)})`,
);

for (const seed of seeds.slice(0, 3)) {
  const whole = twoParameterTest(seed, 2000, 30);
  const last = pairsFrom(whole.itemIds.slice(-5).map((item) => ({ student: "new", item })));
  const models = [
    await fitted(whole, { skills: 1 }),
    await fitted(timed(whole, 0.3, 10, seed), {}),
  ];
  const [truth, found] = models.map((model) => mean(predict(model, last).probabilities));
  console.log(
    `30% stop in the last ten: ${models[1].skills.length} skill, and the last five items' ` +
      `pass rate is ${found.toFixed(3)} for ${truth.toFixed(3)}`,
  );
}
